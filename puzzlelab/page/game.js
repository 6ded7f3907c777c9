// A player's game at one puzzle: its marks, moves, trial and time; how the browser saves it; and
// the buttons that undo, redo, restart and try.

/** @typedef {{chosen: Key[], crossed: Key[], pencil?: Key[]}} ListedMarks Marks, as in JSON. */

/**
 * @typedef {object} SavedGame Players keep these, so an old one must always open.
 * @property {ListedMarks} marks
 * @property {ListedMarks | null} beforeTrial
 * @property {number} seconds
 * @property {number} hintsUsed
 */

/** @type {(keyof Marks)[]} */
const LAYERS = ["chosen", "crossed", "pencil"];
const MILLISECONDS_IN_A_SECOND = 1000;

/**
 * Make marks of lists, or without any make those of an empty board.
 * @param {ListedMarks} [listed]
 * @returns {Marks}
 */
function newMarks(listed) {
  return {
    chosen: new Set(listed?.chosen),
    crossed: new Set(listed?.crossed),
    pencil: new Set(listed?.pencil),
  };
}

class Game {
  /** @type {Edit[][]} Each move is the edits that one undo takes back. */
  done = [];
  /** @type {Edit[][]} */
  undone = [];
  /** @type {(() => void)[]} Each is called after every change. */
  listeners = [];
  /** @type {Broken[]} */
  broken = [];
  isSolved = false;
  /** @type {number | null} When the clock started, or null while it stands. */
  runningSince = null;

  /**
   * Take up the saved game. Where there is none, or it is damaged, begin as the puzzle's file does.
   * @param {Puzzle} puzzle
   */
  constructor(puzzle) {
    const stored = readStored(puzzle.id);
    const saved = stored ? parseSaved(stored) : null;
    this.puzzle = puzzle;
    this.kind = KINDS[puzzle.kind];
    this.wasDamaged = Boolean(stored) && saved === null;
    this.marks = newMarks(saved?.marks ?? puzzle.start);
    /** During a trial, the marks as they were before it. */
    this.beforeTrial = saved?.beforeTrial ? newMarks(saved.beforeTrial) : null;
    /** The time until the clock last stopped. */
    this.earlierSeconds = saved?.seconds ?? 0;
    this.hintsUsed = saved?.hintsUsed ?? 0;
    this.checkRules();
  }

  /** Save the game, and return whether the browser took it. */
  save() {
    const { marks, beforeTrial, hintsUsed } = this;
    const saved = { marks, beforeTrial, seconds: this.seconds(), hintsUsed };
    const json = JSON.stringify(saved, (_, value) => (value instanceof Set ? [...value] : value));
    return writeStored(this.puzzle.id, withChecksum(json));
  }

  /** Return the time spent so far. */
  seconds() {
    if (this.runningSince === null) {
      return this.earlierSeconds;
    }
    return this.earlierSeconds + (performance.now() - this.runningSince) / MILLISECONDS_IN_A_SECOND;
  }

  /**
   * Run the clock only while the puzzle is in view and not solved.
   * @param {boolean} isInView
   */
  setClock(isInView) {
    this.earlierSeconds = this.seconds();
    this.runningSince = isInView && !this.isSolved ? performance.now() : null;
  }

  /** Tell whether anything is on the board. */
  isBegun() {
    return LAYERS.some((layer) => this.marks[layer].size > 0);
  }

  /**
   * Make a move, and return whether it changed anything.
   * @param {Edit[]} edits
   * @param {boolean} continues It belongs to the last move, as the later steps of a drag do.
   */
  play(edits, continues = false) {
    const made = this.apply(edits);
    if (made.length === 0) {
      return false;
    }
    const last = this.done.at(-1);
    if (continues && last) {
      last.push(...made);
    } else {
      this.done.push(made);
    }
    this.undone = [];
    this.announceChange();
    return true;
  }

  undo() {
    const move = this.done.pop();
    if (move) {
      this.undone.push(move);
      const opposite = move.map((edit) => ({ ...edit, on: !edit.on })).reverse();
      this.apply(opposite);
      this.announceChange();
    }
  }

  redo() {
    const move = this.undone.pop();
    if (move) {
      this.done.push(move);
      this.apply(move);
      this.announceChange();
    }
  }

  /**
   * Put other marks in place of the present ones, as one move that can be undone.
   * @param {Marks} wanted
   */
  replace(wanted) {
    /** @type {Edit[]} */
    const edits = [];
    for (const layer of LAYERS) {
      for (const key of this.marks[layer]) {
        edits.push({ layer, key, on: wanted[layer].has(key) });
      }
      for (const key of wanted[layer]) {
        edits.push({ layer, key, on: true });
      }
    }
    this.play(edits);
  }

  /** Return what `returnTo` needs to come back to this moment. */
  checkpoint() {
    return { moves: this.done.length, undone: [...this.undone] };
  }

  /**
   * Take back the moves since a checkpoint as if they had never been made: none can be redone.
   * @param {ReturnType<Game["checkpoint"]>} checkpoint
   */
  returnTo(checkpoint) {
    while (this.done.length > checkpoint.moves) {
      this.undo();
    }
    this.undone = checkpoint.undone;
    this.announceChange();
  }

  beginTrial() {
    this.beforeTrial = structuredClone(this.marks);
    this.announceChange();
  }

  /** @param {boolean} isAccepted If not, the trial's moves are taken back. */
  endTrial(isAccepted) {
    const before = this.beforeTrial;
    this.beforeTrial = null;
    if (before && !isAccepted) {
      this.replace(before);
    }
    this.announceChange();
  }

  /**
   * Tell whether a mark was made in the present trial.
   * @param {keyof Marks} layer
   * @param {Key} key
   */
  isOnTrial(layer, key) {
    return this.beforeTrial !== null && !this.beforeTrial[layer].has(key);
  }

  /**
   * Change the marks, and return those of the edits that made a difference.
   * @private
   * @param {Edit[]} edits
   */
  apply(edits) {
    const made = [];
    for (const edit of edits) {
      const keys = this.marks[edit.layer];
      if (keys.has(edit.key) === edit.on) {
        continue;
      }
      if (edit.on) {
        keys.add(edit.key);
      } else {
        keys.delete(edit.key);
      }
      made.push(edit);
    }
    return made;
  }

  /** @private */
  checkRules() {
    this.broken = this.kind.broken(this.puzzle, this.marks);
    this.isSolved = this.broken.length === 0 && this.kind.isComplete(this.puzzle, this.marks);
  }

  /** @private */
  announceChange() {
    this.checkRules();
    for (const listener of this.listeners) {
      listener();
    }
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

// The buttons, and their keys ---------------------------------------------------------------------

/** @param {Game} game */
function restartGame(game) {
  game.endTrial(true);
  game.replace(newMarks());
  speak("The board is cleared. Undo brings it back.");
}

/** @param {Game} game */
function beginOrAcceptTrial(game) {
  if (game.beforeTrial) {
    game.endTrial(true);
    speak("The trial is accepted.");
  } else {
    game.beginTrial();
    speak("A trial has begun.");
  }
}

/** @param {Game} game */
function rejectTrial(game) {
  if (game.beforeTrial) {
    game.endTrial(false);
    speak("The trial is taken back.");
  }
}

/** @param {Game} game */
function undoMove(game) {
  speak(game.done.length > 0 ? "Undone." : "There is nothing to undo.");
  game.undo();
}

/** @param {Game} game */
function redoMove(game) {
  speak(game.undone.length > 0 ? "Redone." : "There is nothing to redo.");
  game.redo();
}

/** @type {Record<string, (game: Game) => void>} By the button's id. */
const BUTTON_ACTIONS = {
  undo: undoMove,
  redo: redoMove,
  restart: restartGame,
  trial: beginOrAcceptTrial,
  "trial-accept": beginOrAcceptTrial,
  "trial-reject": rejectTrial,
};

/** @type {Record<string, (game: Game) => void>} By the name that `shortcutName` gives. */
const SHORTCUT_ACTIONS = {
  "Ctrl+Z": undoMove,
  "Ctrl+Y": redoMove,
  "Ctrl+Shift+Z": redoMove,
  "Shift+R": restartGame,
  T: beginOrAcceptTrial,
  "Shift+T": rejectTrial,
};

/**
 * Make the buttons and their keys work.
 * @param {() => Game} openGame Returns the game that is on the screen.
 */
function attachMoveButtons(openGame) {
  for (const [id, action] of Object.entries(BUTTON_ACTIONS)) {
    const button = byId(id);
    button.addEventListener("click", (event) => {
      action(openGame());
      // Typing goes on at the board, unless the player has come to the button by the keyboard.
      const isByPointer = event.detail > 0;
      if (isByPointer || button.hidden) {
        byId("board").focus({ preventScroll: true });
      }
    });
  }
  document.addEventListener("keydown", (event) => {
    const action = SHORTCUT_ACTIONS[shortcutName(event)];
    if (action && !event.defaultPrevented && event.target !== byId("progress-text")) {
      event.preventDefault();
      action(openGame());
    }
  });
}

/** @param {Game} game */
function showMoveButtons(game) {
  // Unlike a disabled button, these keep the keyboard's focus.
  byId("undo").ariaDisabled = String(game.done.length === 0);
  byId("redo").ariaDisabled = String(game.undone.length === 0);

  const isOnTrial = game.beforeTrial !== null;
  byId("trial").hidden = isOnTrial;
  byId("trial-accept").hidden = !isOnTrial;
  byId("trial-reject").hidden = !isOnTrial;
  byId("play").classList.toggle("is-on-trial", isOnTrial);
}
