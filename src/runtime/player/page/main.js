// Loads the game, runs its frames, and says why if it cannot.
let received = 0, lastError = '';

async function download(name) {
  try {
    const response = await fetch(`${name}?${build.id}`);
    if (!response.ok) throw new Error(`the server says ${response.status}`);
    const reader = response.body.getReader(), pieces = [];
    for (let piece; (piece = (await reader.read()).value);) {
      pieces.push(piece);
      received += piece.length;
      element('progress').value = received / build.size;
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  } catch (error) {
    throw new Error(`Cannot load ${name} (${error.message}). Check the connection, and that all ` +
      'of the game’s files are together.');
  }
}

function log(line) {
  const isError = line.startsWith('error: ');
  lastError = isError ? line.slice('error: '.length) : lastError;
  console[isError ? 'error' : 'warn'](line);
}

// The engine logs its reason before it exits. Any other crash has only the browser's word.
function crash(error) {
  console.error(error);
  const reason = error.name === 'ExitStatus' ? lastError : error.message || error;
  showEnd('failed', `The game has crashed: ${reason}`);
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

async function load() {
  if (location.protocol === 'file:') {
    throw new Error('A browser cannot run this game straight from a folder. Upload it, or run ' +
      '“python3 -m http.server” in the folder and open http://localhost:8000.');
  }
  if (!window.WebAssembly) throw new Error('This game needs WebAssembly. Use a newer browser.');
  const [wasmBinary, pack] = await Promise.all([download('game.wasm'), download('game.pack')]);
  if (!WebAssembly.validate(wasmBinary)) {
    throw new Error('game.wasm is damaged, or the browser is too old for it.');
  }
  const page = {fit, offerControl, describe, followWindow, showPicture, rumble, copy, readClipboard,
    edit, soundWanted, playSound, store};
  game = await createGame({wasmBinary, page, printErr: log});
  return pack;
}

// With ?steps=N it runs that many steps at once, with no picture, as `game --headless --steps N`.
function play(pack) {
  const steps = Number(/[?&]steps=(\d+)/.exec(location.search)?.[1] ?? -1);
  const address = game._malloc(pack.length);
  if (!address) throw new Error('out of memory');
  game.HEAPU8.set(pack, address);
  if (!game._web_start(address, pack.length, steps)) {
    showEnd('failed', `The game cannot start: ${lastError}.`);
    return;
  }
  document.body.dataset.state = 'playing';
  while (steps >= 0 && isPlaying()) runFrame();
  animate();
}

canvas.addEventListener('webglcontextlost', () =>
  showEnd('failed', 'The browser has taken away the game’s graphics. Start it again.'));
load().then(play, error => showEnd('failed', error.message)).catch(crash);
