// The states through which a game has gone, for Undo and Redo, and how the browser stores a game.

/**
 * @typedef {Set<string>} BoardState A whole board, as a set of facts: "marks chosen 3,7" for a mark,
 *   "trial" during a trial, and "beforeTrial chosen 3,7" for a mark that was there before it.
 */

/**
 * @typedef {object} SavedHistory Neighbours differ in few facts, so only those are stored.
 * @property {string[][]} changes For each state, the facts in which it differs from the one before.
 * @property {number} undone How many states come after the present one.
 */

const UNDO_DEPTH = 500;

/**
 * Return the facts that are in one of two sets, and not in both.
 * @param {Set<string>} one
 * @param {Set<string>} other
 */
function differingFacts(one, other) {
  const onlyInOne = [...one].filter((fact) => !other.has(fact));
  const onlyInOther = [...other].filter((fact) => !one.has(fact));
  return [...onlyInOne, ...onlyInOther];
}

/** One list of states. It only grows at its end, and only its depth drops a state. */
class BoardHistory {
  /** @type {{state: BoardState, change: string[]}[]} */
  entries = [];

  /** @param {SavedHistory} saved */
  constructor(saved = { changes: [], undone: 0 }) {
    /** @type {BoardState} */
    let state = new Set();
    for (const change of saved.changes) {
      state = new Set(state);
      for (const fact of change) {
        if (!state.delete(fact)) {
          state.add(fact);
        }
      }
      this.entries.push({ state, change });
    }
    /** The index of the present state. */
    this.place = this.entries.length - 1 - saved.undone;
  }

  present() {
    return this.entries[this.place].state;
  }

  /** @param {number} step -1 for Undo, 1 for Redo. */
  canGo(step) {
    return this.place + step in this.entries;
  }

  /**
   * Make a state the present one, unless it is that already. States that were undone stay:
   * if A B C is undone to A, and D is entered, the list is A B C A D.
   * @param {BoardState} state
   */
  enter(state) {
    if (this.canGo(0) && differingFacts(this.present(), state).length === 0) {
      return;
    }
    if (this.canGo(1)) {
      this.append(this.present());
    }
    this.append(state);
    this.entries = this.entries.slice(-(UNDO_DEPTH + 1));
    this.place = this.entries.length - 1;
  }

  /**
   * Return the present state and its neighbours, for saving.
   * @param {number} reach How many to keep on either side.
   * @returns {SavedHistory}
   */
  saved(reach) {
    const start = Math.max(this.place - reach, 0);
    const [first, ...rest] = this.entries.slice(start, this.place + reach + 1);
    const changes = [[...first.state], ...rest.map((entry) => entry.change)];
    return { changes, undone: start + rest.length - this.place };
  }

  /**
   * @private
   * @param {BoardState} state
   */
  append(state) {
    const last = this.entries.at(-1)?.state ?? new Set();
    this.entries.push({ state, change: differingFacts(last, state) });
  }
}

// Saving: a game is stored under its puzzle's id, as a checksum, a space, and JSON ----------------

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

/**
 * Store a game, and return whether the browser took it. Where room is short, history gives way:
 * first that of the other games, and then this game's own, from its oldest end.
 * @param {string} id
 * @param {SavedGame} saved
 * @param {BoardHistory} history
 */
function storeGame(id, saved, history) {
  if (writeGame(id, { ...saved, history: history.saved(UNDO_DEPTH) })) {
    return true;
  }
  dropHistoriesExcept(id);
  for (let reach = UNDO_DEPTH; reach > 0; reach = Math.floor(reach / 2)) {
    if (writeGame(id, { ...saved, history: history.saved(reach) })) {
      return true;
    }
  }
  return writeGame(id, saved);
}

/**
 * @param {string} id
 * @param {SavedGame} saved
 */
function writeGame(id, saved) {
  return writeStored(id, withChecksum(JSON.stringify(saved)));
}

/** @param {string} id */
function dropHistoriesExcept(id) {
  for (const name of storedNames()) {
    const saved = parseSaved(readStored(name) ?? "");
    if (name !== id && saved?.history) {
      writeGame(name, { ...saved, history: undefined });
    }
  }
}

/** List the names under which any page of puzzles has stored something. */
function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX));
    return keys.map((key) => key.slice(STORAGE_PREFIX.length));
  } catch {
    return [];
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
 * Read a stored game. Return null if it is damaged.
 * @param {string} stored
 * @returns {SavedGame | null}
 */
function parseSaved(stored) {
  const json = stored.slice(stored.indexOf(" ") + 1);
  return json !== "" && withChecksum(json) === stored ? JSON.parse(json) : null;
}
