// Gamepads, in the order of the standard mapping.
const PAD_BUTTONS = ['A', 'B', 'X', 'Y', 'LeftShoulder', 'RightShoulder', 'LeftTrigger',
  'RightTrigger', 'Back', 'Start', 'StickPress', 'RightStickPress', 'Up', 'Down', 'Left', 'Right',
  'Guide'];
const PAD_AXES = [['StickLeft', 'StickRight'], ['StickUp', 'StickDown'],
  ['RightStickLeft', 'RightStickRight'], ['RightStickUp', 'RightStickDown']];
const padStrengths = new Map(); // By pad, and then by control.

function gamepads() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    return []; // The frame around the page forbids them.
  }
}

// Of a pad that the browser does not know, only what most have in common is read: the first stick,
// eight buttons, and a cross that is either the last two axes or one that goes round. Other axes may
// be triggers, which rest at one end.
function asStandard(pad) {
  if (pad.mapping !== '') return pad;
  const hat = pad.axes.length === 10 ? Math.round((pad.axes[9] + 1) * 3.5) : undefined;
  const [x, y] = hat === undefined ? pad.axes.length > 5 ? pad.axes.slice(-2) : [0, 0]
    : hat > 7 || pad.axes[9] === 0 ? [0, 0] : [Math.sin(hat * Math.PI / 4), -Math.cos(hat * Math.PI / 4)];
  const cross = [-y, y, -x, x].map(way => ({value: +(way > 0.5)})), own = i => pad.buttons[i];
  return {id: pad.id, axes: pad.axes.slice(0, 2),
    buttons: [...[0, 1, 2, 3, 4, 5, -1, -1, 6, 7, -1, -1].map(own), ...cross]};
}

// The touch controls are pad 0. One that has been unplugged is read as resting.
function pollGamepads() {
  const pads = new Map([...padStrengths.keys()].map(number => [number, {buttons: [], axes: [], isOut: true}]));
  gamepads().forEach((pad, place) => pads.set(1 + (pad.index ?? place), asStandard(pad)));
  pads.forEach(pollGamepad);
}

// As Device, in runtime/world/input/frame.h.
const deviceOf = id => /054c|playstation|dual(shock|sense)/i.test(id) ? 3 : /057e|nintendo/i.test(id) ? 4 : 2;
const identityOf = id => [...id].reduce((sum, letter) => sum * 31 + letter.codePointAt(0) | 0, 1);

function rumble(number, strength, seconds) {
  const pad = gamepads().find(each => 1 + each.index === number);
  const effect = {duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength};
  pad?.vibrationActuator?.playEffect('dual-rumble', effect).catch(console.warn);
}

function pollGamepad(pad, number) {
  if (pad.isOut || !padStrengths.has(number)) {
    tell('web_plug_pad', number, identityOf(pad.id ?? ''), pad.isOut ? 0 : deviceOf(pad.id));
  }
  if (pad.isOut) return padStrengths.delete(number);
  const last = padStrengths.get(number) ?? new Map();
  padStrengths.set(number, last);
  const follow = (name, read) => {
    const strength = Math.max(0, read(pad) || 0);
    if (strength === (last.get(name) || 0)) return;
    last.set(name, strength);
    tell('web_set_control', 'Pad' + name, strength, number);
    if (strength === 1) allowSound();
  };
  PAD_BUTTONS.forEach((name, i) => follow(name, pad => pad.buttons[i]?.value));
  PAD_AXES.forEach(([less, more], i) => {
    follow(less, pad => -pad.axes[i]);
    follow(more, pad => pad.axes[i]);
  });
}
