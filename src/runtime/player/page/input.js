// Keyboard, pointer, touches and wheel, as the controls that runtime/world/controls.c names.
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
  // The keyboard can always leave the game: by Shift+Tab, and by Tab unless an action has that.
  if (event.code === 'Tab' && typing.hidden && top !== self && (event.shiftKey || !usedControls.has('Tab'))) return;
  if (event.isComposing || event.keyCode === 229) return; // An input method has it.
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  const name = keyName(event.code), letter = [...event.key].length === 1 ? event.key : '';
  const symbol = letter.toLowerCase().codePointAt(0) ?? 0;
  if (symbol && !event.shiftKey && !event.altKey && !event.getModifierState('AltGraph')) {
    tell('web_label_key', name, symbol);
  }
  strengths.set(name, 1);
  tell('web_press_key', name, symbol, event.repeat, isShortcut, event.shiftKey);
  if (letter && !isShortcut) tell('web_type', letter);
  if (event.key === 'Dead' && !typing.hidden) return;
  const scrolls = /^(Arrow|Space)/.test(event.code);
  if (scrolls || !(isShortcut || /^F(5|11|12)$/.test(event.code))) event.preventDefault();
});
// macOS tells of no key that was let go while Command was held.
addEventListener('keyup', event =>
  event.key === 'Meta' ? releaseAll() : setControl(keyName(event.code), 0));
addEventListener('blur', releaseAll);

// A text box has an unseen field beside its caret, for input methods and for pasting.

const typing = element('typing');
let usesTouch = false;

function edit(isEditing, x, y) {
  if (!isEditing && typing.hidden) return;
  typing.hidden = !isEditing;
  typing.inputMode = usesTouch ? 'none' : 'text'; // The game has its own keys for a finger.
  const box = canvas.getBoundingClientRect();
  typing.style.left = `${box.x + x * box.width}px`;
  typing.style.top = `${box.y + y * box.height}px`;
  if (isEditing && document.hasFocus()) typing.focus({preventScroll: true});
}

typing.addEventListener('compositionupdate', event => tell('web_compose', event.data));
typing.addEventListener('compositionend', () => tell('web_compose', ''));
for (const type of ['input', 'compositionend']) {
  typing.addEventListener(type, event => {
    if (event.isComposing) return;
    tell('web_type', typing.value.slice(0, 1000));
    typing.value = '';
  });
}

// Mouse, pen and fingers. The first finger on the picture is the mouse too.

const MOUSE_BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];
let pressing; // The pointer that holds a button.

function followPointer(event) {
  const box = canvas.getBoundingClientRect(), isDown = event.type === 'pointerdown';
  const place = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
  if (isDown) usesTouch = event.pointerType === 'touch';
  if (isDown && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
  if (event.pointerType === 'touch') tell('web_touch', event.pointerId, ...place, event.buttons > 0);
  if (pressing !== undefined && pressing !== event.pointerId) return;
  pressing = event.buttons ? event.pointerId : undefined;
  if (document.pointerLockElement) {
    tell('web_move_captured', event.movementX, event.movementY);
  } else if (event.type !== 'pointercancel') {
    tell('web_point', ...place, isDown && !usesTouch);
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
