// Queues the mixer's samples end to end, a little ahead of what is heard. That needs no thread, and
// so no special header from the server.
const SOUND_RATE = 48000;
const LEAST_LEAD = 0.05 * SOUND_RATE, MOST_LEAD = 0.3 * SOUND_RATE, LEAST_PIECE = 512; // In frames.
let audio, queuedUntil = 0, lead = LEAST_LEAD;

// Browsers allow sound only after a gesture, and some take the leave back.
function allowSound() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio = audio || new AudioContext({sampleRate: SOUND_RATE});
  if (audio.state !== 'running') audio.resume().catch(console.warn);
}

// The lead grows whenever slow frames have let the queue run dry, and then shrinks slowly.
function soundWanted() {
  if (audio?.state !== 'running') return -1;
  const now = Math.ceil(audio.currentTime * SOUND_RATE);
  if (queuedUntil < now) {
    lead = queuedUntil ? Math.min(1.5 * lead, MOST_LEAD) : lead;
    queuedUntil = now + LEAST_PIECE;
  }
  lead = Math.max(lead - 4, LEAST_LEAD);
  const wanted = Math.floor(now + lead - queuedUntil);
  return wanted < LEAST_PIECE ? 0 : wanted;
}

function playSound(samples, rate) {
  const frames = samples.length / 2;
  const buffer = audio.createBuffer(2, frames, rate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let i = 0; i < frames; i++) channel[i] = samples[2 * i + side];
  }
  const source = new AudioBufferSourceNode(audio, {buffer});
  source.connect(audio.destination);
  source.start(queuedUntil / rate);
  queuedUntil += frames;
}

for (const gesture of ['keydown', 'pointerdown', 'pointerup', 'touchend']) {
  addEventListener(gesture, allowSound, true);
}
