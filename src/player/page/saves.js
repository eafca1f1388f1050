// Slots as the items lathe/GAME/SLOT of localStorage, which replaces an item whole or not at all.
const [READ, LIST, WRITE, DELETE] = [1, 2, 3, 4]; // SaveVerb. Zero only looks for the slot.
const [DONE, MISSING, FULL, FORBIDDEN] = [0, 1, 2, 3]; // PageOutcome.

function store(verb, gameName, slot, text) {
  const folder = `lathe/${encodeURIComponent(gameName)}/`, key = folder + slot;
  try {
    if (verb === LIST) {
      const keys = Object.keys(localStorage).filter(each => each.startsWith(folder)).sort();
      return {outcome: DONE, text: keys.map(each => each.slice(folder.length) + '\n').join('')};
    }
    if (verb === WRITE) {
      localStorage.setItem(key, text);
      return {outcome: DONE};
    }
    const saved = localStorage.getItem(key);
    if (saved === null) return {outcome: MISSING};
    if (verb === DELETE) localStorage.removeItem(key);
    return {outcome: DONE, text: verb === READ ? saved : undefined};
  } catch (error) {
    return {outcome: error.name === 'QuotaExceededError' ? FULL : FORBIDDEN};
  }
}
