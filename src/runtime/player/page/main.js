// Starts the game, runs its frames, and says why if it stops.
let lastError = '', isRunning = false;

function log(line) {
  const isError = line.startsWith('error: ');
  lastError = isError ? line.slice('error: '.length) : lastError;
  console[isError ? 'error' : 'warn'](line);
}

function offerReport(bytes, notice) {
  element('report-notice').textContent = `You can save a recording of this run. ${notice}`;
  element('report-link').href = URL.createObjectURL(new Blob([bytes], {type: 'application/json'}));
  element('report').hidden = false;
  document.exitPointerLock?.();
}

// The engine logs its reason before it exits. Any other crash has only the browser's word.
function crash(error) {
  console.error(error);
  const reason = String(error.name === 'ExitStatus' ? lastError : error.message || error);
  showEnd('failed', `The game has crashed: ${reason}`);
  if (isRunning) game.ccall('web_report', null, ['string'], [reason.slice(0, 200)]);
}

function runFrame() {
  try {
    if (isDescribed) pollGamepads();
    if (!game._web_frame()) showEnd('ended', 'The game has ended.');
  } catch (error) {
    crash(error);
  }
}

function animate() {
  if (!isPlaying()) return;
  runFrame();
  requestAnimationFrame(animate);
}

// In another page's frame, the keys go elsewhere until the player comes in.
async function awaitPlayer() {
  if (top === self || document.hasFocus()) return;
  document.body.dataset.state = 'waiting';
  await new Promise(resolve => element('play').onclick = resolve);
}

// With ?steps=N it runs that many steps at once, with no picture, as `game --headless --steps N`.
async function start({wasm, pack}) {
  const steps = Number(/[?&]steps=(\d+)/.exec(location.search)?.[1] ?? -1);
  const page = {fit, offerControl, avoid, describe, followWindow, showPicture, rumble, copy,
    readClipboard, edit, soundWanted, playSound, store, offerReport, pack};
  const compiled = await WebAssembly.compile(wasm).catch(() => undefined);
  if (!compiled) return showEnd('failed', 'This browser is too old for the game. Use a newer one.');
  const instantiateWasm = (imports, take) => {
    WebAssembly.instantiate(compiled, imports).then(instance => take(instance, compiled), crash);
    return {};
  };
  game = await createGame({instantiateWasm, page, printErr: log});
  await awaitPlayer();
  isRunning = true;
  if (!game._web_start(pack.length, steps)) return showEnd('failed', `The game cannot start: ${lastError}.`);
  document.body.dataset.state = 'playing';
  for (let done = 1; steps >= 0 && isPlaying(); done++) {
    runFrame();
    if (done % 2000 === 0) await new Promise(resolve => setTimeout(resolve)); // The page stays alive.
  }
  animate();
}

element('report-close').onclick = () => element('report').hidden = true;
canvas.addEventListener('webglcontextlost', () =>
  showEnd('failed', 'The browser has taken away the game’s graphics. Start it again.'));
start(downloads).catch(crash);
