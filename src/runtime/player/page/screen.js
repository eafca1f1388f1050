// The canvas's size and place, and full screen.
const canvas = element('game');
const isPlaying = () => document.body.dataset.state === 'playing';

// A whole multiple is used if it gives this much of the width that the picture could have.
const ENOUGH_OF_THE_FRAME = 0.85;
let fitted = '';

// In the device's pixels. Between two whole multiples, pixel art is drawn at the larger and the
// browser shrinks it, which keeps its pixels both even and sharp.
function fit(width, height, prefersWhole, expands) {
  const density = devicePixelRatio;
  const leavesRoom = !element('pad').hidden && innerHeight > innerWidth;
  const frame = [innerWidth, innerHeight, density, leavesRoom].join();
  if (frame === fitted) return;
  fitted = frame;
  if (expands) [width, height, prefersWhole] = [innerWidth, innerHeight, false];
  const most = Math.min(innerWidth / width, innerHeight / height) * density;
  const whole = Math.floor(most + 0.001);
  const shown = prefersWhole && whole >= ENOUGH_OF_THE_FRAME * most ? whole : most;
  const drawn = prefersWhole ? Math.ceil(shown) : shown;
  canvas.width = Math.max(1, Math.round(width * drawn));
  canvas.height = Math.max(1, Math.round(height * drawn));
  const css = pixels => Math.round(pixels) / density + 'px';
  Object.assign(canvas.style, {
    width: css(width * shown),
    height: css(height * shown),
    left: css((innerWidth * density - width * shown) / 2),
    top: css((innerHeight * density - height * shown) / (leavesRoom ? 4 : 2)),
  });
}

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  change?.catch(console.warn);
}

element('full-screen').hidden = !document.fullscreenEnabled;
element('full-screen').onclick = toggleFullScreen;
element('tools').onmousedown = event => event.preventDefault(); // The keys stay with the game.

let stirring;
addEventListener('pointermove', () => {
  document.body.classList.add('stirred');
  clearTimeout(stirring);
  stirring = setTimeout(() => document.body.classList.remove('stirred'), 1500);
});
