// Keeping each puzzle's work in the browser. It is stored as a checksum, a space, and JSON.

/**
 * @typedef {object} Work All that is saved of one puzzle.
 * @property {Marks} marks
 * @property {Marks | null} beforeTrial
 * @property {number} seconds
 * @property {number} hintsUsed
 */

/** @typedef {{chosen: Key[], crossed: Key[], pencil?: Key[]}} ListedMarks Marks, as JSON has them. */

const STORAGE_PREFIX = "puzzlelab:";
const CHECKSUM_BASE = 31;
const CHECKSUM_MODULUS = 1_000_000_007;

/**
 * Return what is stored under a name. It is null if there is nothing, or if storage is refused.
 * @param {string} name
 */
function readStored(name) {
  try {
    return localStorage.getItem(STORAGE_PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * Store a text, and return whether the browser took it.
 * @param {string} name
 * @param {string} text
 */
function writeStored(name, text) {
  try {
    localStorage.setItem(STORAGE_PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

/** Tell whether the browser stores anything for this page. */
function canStore() {
  return writeStored("probe", "yes");
}

/**
 * Put a checksum before a text. It shows any damage, with no need to know a kind's marks.
 * @param {string} text
 */
function withChecksum(text) {
  let sum = text.length;
  for (let index = 0; index < text.length; index++) {
    sum = (sum * CHECKSUM_BASE + text.charCodeAt(index)) % CHECKSUM_MODULUS;
  }
  return `${sum} ${text}`;
}

/**
 * @param {ListedMarks} listed
 * @returns {Marks}
 */
function marksFromLists(listed) {
  return {
    chosen: new Set(listed.chosen),
    crossed: new Set(listed.crossed),
    pencil: new Set(listed.pencil),
  };
}

/**
 * Save a puzzle's work, and return whether the browser took it.
 * @param {Puzzle} puzzle
 * @param {Work} work
 */
function saveWork(puzzle, work) {
  const json = JSON.stringify(work, (_name, value) => (value instanceof Set ? [...value] : value));
  return writeStored(puzzle.id, withChecksum(json));
}

/**
 * Load a puzzle's work. Where none is saved, or it is damaged, begin as the puzzle's file does.
 * @param {Puzzle} puzzle
 * @returns {{work: Work, isDamaged: boolean}}
 */
function loadWork(puzzle) {
  const stored = readStored(puzzle.id) ?? "";
  const json = stored.slice(stored.indexOf(" ") + 1);
  if (json === "" || withChecksum(json) !== stored) {
    const marks = marksFromLists(puzzle.start);
    const work = { marks, beforeTrial: null, seconds: 0, hintsUsed: 0 };
    return { work, isDamaged: stored !== "" };
  }
  const saved = JSON.parse(json);
  const work = {
    marks: marksFromLists(saved.marks),
    beforeTrial: saved.beforeTrial && marksFromLists(saved.beforeTrial),
    seconds: saved.seconds,
    hintsUsed: saved.hintsUsed,
  };
  return { work, isDamaged: false };
}
