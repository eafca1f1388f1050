// The page as the game's window: its title, icon, cursor, focus, languages and clipboard.
const POINTER_SHOWN = 0, POINTER_CAPTURED = 2;
let isDescribed = false, wantsFullScreen = false, pointerMode = POINTER_SHOWN, cursor = '';
let hasFocus = true;

const tellWindow = () => tell('web_window', hasFocus, !!document.fullscreenElement);

function describe() {
  isDescribed = true;
  tellWindow();
  navigator.languages.forEach(code => tell('web_offer_language', code));
  navigator.keyboard?.getLayoutMap().then(layout =>
    layout.forEach((letter, code) => tell('web_label_key', keyName(code), letter.codePointAt(0))),
  () => {}); // A frame may forbid it. The keys are then learnt as they are pressed.
}

// Browsers allow this only soon after a gesture, so a click asks again.
function followPointerMode() {
  canvas.style.cursor = pointerMode === POINTER_SHOWN ? cursor : 'none';
  if (pointerMode !== POINTER_CAPTURED && document.pointerLockElement) document.exitPointerLock();
  if (pointerMode === POINTER_CAPTURED && !document.pointerLockElement) {
    canvas.requestPointerLock?.()?.catch(() => {});
  }
}

function followWindow(title, fullScreen, pointer) {
  document.title = title;
  const mayAsk = !fullScreen || navigator.userActivation?.isActive !== false;
  if (fullScreen !== wantsFullScreen && fullScreen === !document.fullscreenElement && mayAsk) {
    toggleFullScreen();
  }
  wantsFullScreen = fullScreen;
  pointerMode = pointer;
  followPointerMode();
}

function showPicture(isCursor, pixels, width, x, y) {
  const height = width ? pixels.length / 4 / width : 0;
  const sheet = Object.assign(document.createElement('canvas'), {width, height});
  if (width) {
    sheet.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
  }
  if (isCursor) {
    const spot = [x, y].map(part => Math.floor(part / devicePixelRatio)).join(' ');
    cursor = width ? `image-set(url(${sheet.toDataURL()}) ${devicePixelRatio}x) ${spot}, auto` : '';
    followPointerMode();
  } else {
    document.querySelector('link[rel=icon]').href = sheet.toDataURL();
  }
}

const copy = text => navigator.clipboard?.writeText(text).catch(console.warn);

async function readClipboard() {
  const text = await navigator.clipboard?.readText?.().catch(() => '');
  tell('web_paste', (text ?? '').slice(0, 65536));
}

for (const type of ['focus', 'blur']) {
  addEventListener(type, () => {
    hasFocus = type === 'focus';
    tellWindow();
  });
}
document.addEventListener('fullscreenchange', tellWindow);
canvas.addEventListener('click', followPointerMode);
addEventListener('pagehide', event => event.persisted || tell('web_close'));
