// Fetches the game's files, checks them and runs its script. This part lies in index.html itself.
const element = id => document.getElementById(id);
const SECONDS_OF_A_STALL = 15;
let received = 0, downloads;

// The first reason stays.
function showEnd(state, text) {
  if (element('message').textContent) return;
  document.body.dataset.state = state;
  element('message').textContent = text;
}

function crc32(bytes) {
  const table = new Int32Array(256).map((_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = entry >>> 1 ^ (entry & 1) * 0xedb88320;
    return entry;
  });
  let sum = -1;
  for (let i = 0; i < bytes.length; i++) sum = sum >>> 8 ^ table[(sum ^ bytes[i]) & 255];
  return ~sum >>> 0;
}

async function fetchBytes(address, cache, onPiece) {
  const stopper = new AbortController(), pieces = [];
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), SECONDS_OF_A_STALL * 1000);
  };
  try {
    wait();
    const response = await fetch(address, {cache, signal: stopper.signal});
    if (!response.ok) throw new Error(`the server says ${response.status}`);
    for (let piece, reader = response.body.getReader(); (piece = (await reader.read()).value); wait()) {
      pieces.push(piece);
      onPiece?.(piece.length);
    }
  } catch (error) {
    throw stopper.signal.aborted ? new Error('the download has stalled') : error;
  } finally {
    clearTimeout(timer);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

// A copy that the browser has kept may be from the middle of an upload, so a bad one is fetched anew.
async function download({name, crc}) {
  const advance = count => element('progress').value = (received += count) / build.size;
  let reason;
  for (const cache of ['default', 'reload']) {
    try {
      const bytes = await fetchBytes(name, cache, advance);
      if (crc32(bytes) === crc) return bytes;
      reason = 'it is damaged or cut short';
    } catch (error) {
      reason = error.message;
      if (reason.includes('stalled')) break;
    }
  }
  throw new Error(`Cannot load ${name} (${reason}). Check the connection and try again. If the ` +
    'game is being updated, that may take a minute.');
}

// The browser may have shown this page from its cache. Asking again also renews that.
async function isOutOfDate() {
  const page = await fetchBytes(location.href, 'reload').catch(() => undefined);
  const newest = /^const build = \{id: '(\w+)'/m.exec(new TextDecoder().decode(page))?.[1];
  if (!newest || newest === build.id || history.state === newest) return false;
  history.replaceState(newest, '');
  location.reload();
  return true;
}

async function load() {
  if (location.protocol === 'file:') {
    throw new Error('A browser cannot run this game straight from a folder. Upload it, or run ' +
      '“python3 -m http.server” in the folder and open http://localhost:8000.');
  }
  if (!window.WebAssembly) throw new Error('This game needs WebAssembly. Use a newer browser.');
  if (await isOutOfDate()) return;
  const [script, wasm, pack] = await Promise.all(build.files.map(download)).catch(error => {
    throw window.origin !== 'null' ? error : new Error('The page around this game keeps it in a ' +
      'sandbox, where it cannot load its files. That frame needs “allow-same-origin”.');
  });
  downloads = {wasm, pack};
  addEventListener('error', event => document.body.dataset.state === 'loading' &&
    showEnd('failed', `The game cannot start: ${event.message}. Use a newer browser.`));
  document.body.append(Object.assign(document.createElement('script'),
    {textContent: new TextDecoder().decode(script)}));
}

element('cut').remove();
element('cover').hidden = false;
load().catch(error => showEnd('failed', error.message));
