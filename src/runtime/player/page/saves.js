// Slots as the items lathe/GAME/SLOT of localStorage, which replaces an item whole or not at all.
// Their copies are under lathe.previous/ and lathe.refused-N/.
const [READ, LIST, WRITE, DELETE] = [1, 2, 3, 4]; // SaveVerb. Zero only looks for the slot.
const [CURRENT, PREVIOUS, REFUSED] = [0, 1, 2]; // SaveCopy.
const [DONE, MISSING, FULL, FORBIDDEN] = [0, 1, 2, 3]; // PageOutcome.

function slotsOf(gameName) {
  const folder = keyOf(gameName, '', CURRENT);
  return Object.keys(localStorage).filter(key => key.startsWith(folder)).sort()
    .map(key => key.slice(folder.length));
}

// Each refused save gets the first number that is free.
function keyOf(gameName, slot, copy) {
  const under = root => `${root}/${encodeURIComponent(gameName)}/${slot}`;
  let number = 1;
  while (copy === REFUSED && localStorage.getItem(under(`lathe.refused-${number}`)) !== null) number++;
  return under(['lathe', 'lathe.previous', `lathe.refused-${number}`][copy]);
}

// They are copied, once, as other games may have a claim to them too.
function adoptFormerSaves(gameName, formerName) {
  const mark = `lathe.adopted/${encodeURIComponent(gameName)}`;
  const slots = formerName && localStorage.getItem(mark) === null ? slotsOf(formerName) : [];
  for (const slot of slots) {
    if (localStorage.getItem(keyOf(gameName, slot, CURRENT)) !== null) continue;
    localStorage.setItem(keyOf(gameName, slot, CURRENT), localStorage.getItem(keyOf(formerName, slot, CURRENT)));
  }
  if (slots.length) localStorage.setItem(mark, '');
}

function store(verb, copy, gameName, formerName, slot, text) {
  try {
    adoptFormerSaves(gameName, formerName);
    if (verb === LIST) return {outcome: DONE, text: slotsOf(gameName).map(each => each + '\n').join('')};
    const key = keyOf(gameName, slot, verb === READ ? copy : CURRENT), saved = localStorage.getItem(key);
    if (verb >= WRITE && copy !== CURRENT && saved !== null) {
      localStorage.setItem(keyOf(gameName, slot, copy), saved);
    }
    if (verb === WRITE) {
      localStorage.setItem(key, text);
      return {outcome: DONE};
    }
    if (saved === null) return {outcome: MISSING};
    if (verb === DELETE) localStorage.removeItem(key);
    if (verb === DELETE && copy === CURRENT) localStorage.removeItem(keyOf(gameName, slot, PREVIOUS));
    return {outcome: DONE, text: verb === READ ? saved : undefined};
  } catch (error) {
    return {outcome: error.name === 'QuotaExceededError' ? FULL : FORBIDDEN};
  }
}
