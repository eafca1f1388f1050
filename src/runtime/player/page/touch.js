// A stick and buttons on the screen, which act as a gamepad's.

function offerControl(name) {
  if (element(name)?.classList.contains('key')) element(name).hidden = false;
}

// Calls `follow` with each event of a finger that began on `target`, and with null as it lifts.
function followFinger(target, follow) {
  target.onpointerdown = event => {
    target.setPointerCapture(event.pointerId);
    follow(event);
  };
  target.onpointermove = event => target.hasPointerCapture(event.pointerId) && follow(event);
  target.onpointerup = target.onpointercancel = () => follow(null);
}

followFinger(element('stick'), event => {
  const box = element('stick').getBoundingClientRect(), reach = box.width / 3;
  let x = event ? (event.clientX - box.x - box.width / 2) / reach : 0;
  let y = event ? (event.clientY - box.y - box.height / 2) / reach : 0;
  const length = Math.max(1, Math.hypot(x, y));
  x /= length;
  y /= length;
  element('knob').style.transform = `translate(${x * reach}px, ${y * reach}px)`;
  for (const [way, strength] of Object.entries({Left: -x, Right: x, Up: -y, Down: y})) {
    setControl('PadStick' + way, Math.max(0, strength));
  }
});

for (const key of document.querySelectorAll('.key')) {
  followFinger(key, event => setControl(key.id, key.classList.toggle('held', event !== null)));
}

function offerTouchControls() {
  if (element('show-pad').hidden) element('show-pad').hidden = element('pad').hidden = false;
}

element('show-pad').onclick = () => element('pad').toggleAttribute('hidden');
addEventListener('pointerup', event => event.pointerType === 'touch' && offerTouchControls());
if (matchMedia('(pointer: coarse)').matches) offerTouchControls();
