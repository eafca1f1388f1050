// Keyboard, pointer, wheel and gamepads, as the controls that runtime/world/controls.c names.
let game; // The WebAssembly module, once it has loaded.
const strengths = new Map();

function tell(name, ...values) {
  if (isPlaying()) game.ccall(name, null, values.map(value => typeof value), values);
}

function setControl(name, strength) {
  if ((strengths.get(name) || 0) !== +strength) {
    strengths.set(name, +strength);
    tell('web_set_control', name, +strength, 0);
  }
}

function releaseAll() {
  strengths.forEach((_, name) => setControl(name, 0));
}

// Keyboard

const KEY_NAMES = {
  Equal: 'Equals', Quote: 'Apostrophe', Backquote: 'Backtick',
  BracketLeft: 'LeftBracket', BracketRight: 'RightBracket',
  ControlLeft: 'LeftCtrl', ShiftLeft: 'LeftShift', AltLeft: 'LeftAlt', MetaLeft: 'LeftSuper',
  ControlRight: 'RightCtrl', ShiftRight: 'RightShift', AltRight: 'RightAlt',
  NumpadAdd: 'KeypadPlus', NumpadSubtract: 'KeypadMinus', NumpadDecimal: 'KeypadPeriod',
};
const keyName = code =>
  KEY_NAMES[code] || code.replace(/^(Key|Digit|Arrow)/, '').replace('Numpad', 'Keypad');

addEventListener('keydown', event => {
  if (!isPlaying()) return;
  if (event.code === 'Enter' && event.altKey) {
    if (!event.repeat) toggleFullScreen();
    return;
  }
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  if (!event.repeat) setControl(keyName(event.code), 1);
  if ([...event.key].length === 1 && !isShortcut) tell('web_type', event.key);
  const scrolls = /^(Arrow|Space)/.test(event.code);
  if (scrolls || !(isShortcut || /^F(5|11|12)$/.test(event.code))) event.preventDefault();
});
// macOS tells of no key that was let go while Command was held.
addEventListener('keyup', event =>
  event.key === 'Meta' ? releaseAll() : setControl(keyName(event.code), 0));
addEventListener('blur', releaseAll);

// Mouse, pen, and the first finger on the picture

const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
let pressing; // The pointer that holds a button.

function followPointer(event) {
  if (pressing !== undefined && pressing !== event.pointerId) return;
  if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
  pressing = event.buttons ? event.pointerId : undefined;
  const box = canvas.getBoundingClientRect();
  if (event.type !== 'pointercancel') {
    tell('web_point', (event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
  }
  MOUSE_BUTTONS.forEach((name, bit) => setControl(name, event.buttons >> bit & 1));
}

for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
  canvas.addEventListener(type, followPointer);
}
addEventListener('pointerdown', () => window.focus(), true); // In a frame, the keys need it.
addEventListener('contextmenu', event => isPlaying() && event.preventDefault());
addEventListener('wheel', event => {
  if (!isPlaying() || event.ctrlKey) return;
  event.preventDefault();
  const notch = [100, 3, 1][event.deltaMode]; // In pixels, lines or pages.
  tell('web_turn_wheel', event.deltaX / notch, -event.deltaY / notch);
}, {passive: false});

// Gamepads, in the order of the standard mapping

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

// The touch controls are pad 0. One that has been unplugged is read as resting.
function pollGamepads() {
  const pads = new Map([...padStrengths.keys()].map(number => [number, {buttons: [], axes: []}]));
  gamepads().forEach((pad, place) => pads.set(1 + (pad.index ?? place), pad));
  pads.forEach(pollGamepad);
}

function pollGamepad(pad, number) {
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
