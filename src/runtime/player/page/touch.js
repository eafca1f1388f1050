// A stick and buttons on the screen, which act as a gamepad's.

const usedControls = new Set();

function offerControl(name) {
  usedControls.add(name);
  if (element(name)?.classList.contains('key')) element(name).hidden = false;
}

// Calls `follow` with each event of a finger that began on `target`, and with null as it lifts.
function followFinger(target, follow) {
  target.onpointerdown = event => {
    target.setPointerCapture(event.pointerId);
    follow(event, event.pointerId);
  };
  target.onpointermove = event => target.hasPointerCapture(event.pointerId) && follow(event, event.pointerId);
  target.onpointerup = target.onpointercancel = event => follow(null, event.pointerId);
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

// Each finger holds the button that is under it now, so a thumb can slide from one to the next.
const keys = [...document.querySelectorAll('.key')], heldByFinger = new Map();

for (const key of keys) {
  followFinger(key, (event, finger) => {
    const under = event && document.elementFromPoint(event.clientX, event.clientY);
    heldByFinger.set(finger, !event || keys.includes(under) ? under : heldByFinger.get(finger));
    const held = [...heldByFinger.values()];
    keys.forEach(each => setControl(each.id, each.classList.toggle('held', held.includes(each))));
    if (!event) heldByFinger.delete(finger);
  });
}

// The stick and the buttons each move up over a menu. Where there is no room, they make way for it.
let avoided = '';

function avoid(x, y, width, height) {
  const state = [x, y, width, height, fitted, element('pad').hidden].join();
  if (state === avoided) return;
  avoided = state;
  const box = canvas.getBoundingClientRect(), floor = element('pad').getBoundingClientRect().bottom;
  const left = box.x + x * box.width, top = box.y + y * box.height;
  for (const group of [element('stick'), element('keys')]) {
    const parts = [group, ...group.children].map(part => part.getBoundingClientRect()).filter(part => part.width);
    const tall = Math.max(...parts.map(part => part.bottom)) - Math.min(...parts.map(part => part.top));
    const covers = width > 0 && top < floor && top + height * box.height > floor - tall &&
      parts.some(part => part.right > left && part.left < left + width * box.width);
    const rise = covers ? floor - top + 8 : 0;
    group.style.translate = `0 ${-rise}px`;
    group.classList.toggle('aside', floor - rise - tall < 0);
  }
}

function offerTouchControls() {
  if (element('show-pad').hidden) element('show-pad').hidden = element('pad').hidden = false;
}

element('show-pad').onclick = () => element('pad').toggleAttribute('hidden');
addEventListener('pointerup', event => event.pointerType === 'touch' && offerTouchControls());
if (matchMedia('(pointer: coarse)').matches) offerTouchControls();
