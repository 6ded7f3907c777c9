// A player's game at one puzzle: its marks, moves, trial and time; and the buttons that undo, redo,
// restart and try.

/** @typedef {{chosen: Key[], crossed: Key[], pencil?: Key[]}} ListedMarks Marks, as in JSON. */

/**
 * @typedef {object} SavedGame Players keep these, so an old one must always open.
 * @property {ListedMarks} marks
 * @property {ListedMarks | null} beforeTrial
 * @property {number} seconds
 * @property {number} hintsUsed
 * @property {string[]} [hintsSeen] The names of those hints, so that none counts twice.
 * @property {SavedHistory} [history]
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

/**
 * @param {Marks} marks
 * @returns {ListedMarks}
 */
function listMarks({ chosen, crossed, pencil }) {
  return { chosen: [...chosen], crossed: [...crossed], pencil: [...pencil] };
}

/**
 * Pick one set of marks out of a state.
 * @param {BoardState} state
 * @param {"marks" | "beforeTrial"} wanted
 */
function marksIn(state, wanted) {
  const marks = newMarks();
  for (const fact of state) {
    const [part, layer, key] = fact.split(" ");
    if (part === wanted) {
      marks[/** @type {keyof Marks} */ (layer)].add(key);
    }
  }
  return marks;
}

/** The board is the history's present state, together with the stroke in progress, if any. */
class Game {
  /** @type {(() => void)[]} Each is called after every change. */
  listeners = [];
  /** @type {Broken[]} */
  broken = [];
  isSolved = false;
  hasStroke = false;
  /** @type {number | null} When the clock started, or null while it stands. */
  runningSince = null;
  /** The time until the clock last stopped. */
  earlierSeconds = 0;
  marks = newMarks();
  /** @type {Marks | null} During a trial, the marks as they were before it. */
  beforeTrial = null;
  history = new BoardHistory();
  hintsUsed = 0;
  /** @type {Set<string>} */
  hintsSeen = new Set();
  /** @type {string | null} What the storage held when this game last read or wrote it. */
  stored = null;
  isSaved = canStore();
  wasDamaged = false;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.kind = KINDS[puzzle.kind];
    this.load();
  }

  /** Take up the saved game. Where there is none, or it is damaged, begin as the puzzle's file does. */
  load() {
    this.stored = readStored(this.puzzle.id);
    const saved = this.stored ? parseSaved(this.stored) : null;
    this.wasDamaged = Boolean(this.stored) && saved === null;
    this.marks = newMarks(saved?.marks ?? this.puzzle.start);
    this.beforeTrial = saved?.beforeTrial ? newMarks(saved.beforeTrial) : null;
    this.runningSince = null;
    this.earlierSeconds = saved?.seconds ?? 0;
    this.hintsUsed = saved?.hintsUsed ?? 0;
    this.hintsSeen = new Set(saved?.hintsSeen);
    this.history = new BoardHistory(saved?.history);
    this.record();
    this.checkRules();
  }

  /** Save the game, and note whether the browser took it. */
  save() {
    const saved = {
      marks: listMarks(this.marks),
      beforeTrial: this.beforeTrial && listMarks(this.beforeTrial),
      seconds: this.seconds(),
      hintsUsed: this.hintsUsed,
      hintsSeen: [...this.hintsSeen],
    };
    this.isSaved = storeGame(this.puzzle.id, saved, this.history);
    this.stored = readStored(this.puzzle.id);
  }

  /** Tell whether another tab has saved this game since. */
  isOutdated() {
    const stored = readStored(this.puzzle.id);
    return stored !== null && stored !== this.stored;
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
   * Make a move, if it changes anything.
   * @param {Edit[]} edits
   */
  play(edits) {
    if (this.isNews(edits)) {
      this.move(() => this.apply(edits));
    }
  }

  /**
   * Show a part of a move that is not finished, such as a drag.
   * @param {Edit[]} edits
   */
  extendStroke(edits) {
    if (this.isNews(edits)) {
      this.apply(edits);
      this.hasStroke = true;
      this.announceChange();
    }
  }

  /** Make one move of the stroke in progress, if there is any. */
  endStroke() {
    if (this.hasStroke) {
      this.record();
      this.announceChange();
    }
  }

  /** Remove the stroke in progress, if there is any, as if it had never been begun. */
  withdrawStroke() {
    if (this.hasStroke) {
      this.restore();
    }
  }

  /**
   * Go to a neighbour in the history, and return whether there is one.
   * @param {number} step -1 for Undo, 1 for Redo.
   */
  go(step) {
    this.endStroke();
    if (!this.history.canGo(step)) {
      return false;
    }
    this.history.place += step;
    this.restore();
    return true;
  }

  /**
   * Put other marks in place of the present ones, as one move.
   * @param {Marks} marks
   * @param {Marks | null} beforeTrial With these a trial begins, and without them any trial ends.
   */
  replace(marks, beforeTrial = null) {
    this.move(() => {
      this.marks = marks;
      this.beforeTrial = beforeTrial;
    });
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
   * @private
   * @param {Edit[]} edits
   */
  isNews(edits) {
    return edits.some(({ layer, key, on }) => this.marks[layer].has(key) !== on);
  }

  /**
   * @private
   * @param {Edit[]} edits
   */
  apply(edits) {
    for (const { layer, key, on } of edits) {
      if (on) {
        this.marks[layer].add(key);
      } else {
        this.marks[layer].delete(key);
      }
    }
  }

  /**
   * Change the board, as one move of its own.
   * @private
   * @param {() => void} change
   */
  move(change) {
    this.endStroke();
    change();
    this.record();
    this.announceChange();
  }

  /**
   * Enter the board into the history.
   * @private
   */
  record() {
    /** @type {BoardState} */
    const state = new Set(this.beforeTrial ? ["trial"] : []);
    for (const layer of LAYERS) {
      this.marks[layer].forEach((key) => state.add(`marks ${layer} ${key}`));
      this.beforeTrial?.[layer].forEach((key) => state.add(`beforeTrial ${layer} ${key}`));
    }
    this.history.enter(state);
    this.hasStroke = false;
  }

  /**
   * Put the history's present state on the board.
   * @private
   */
  restore() {
    const state = this.history.present();
    this.marks = marksIn(state, "marks");
    this.beforeTrial = state.has("trial") ? marksIn(state, "beforeTrial") : null;
    this.hasStroke = false;
    this.announceChange();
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

// The buttons, and their keys ---------------------------------------------------------------------

/** @param {Game} game */
function restartGame(game) {
  game.replace(newMarks());
  speak("The board is cleared. Undo brings it back.");
}

/** @param {Game} game */
function beginTrial(game) {
  if (!game.beforeTrial) {
    game.replace(game.marks, newMarks(listMarks(game.marks)));
    speak("A trial has begun.");
  }
}

/** @param {Game} game */
function acceptTrial(game) {
  if (game.beforeTrial) {
    game.replace(game.marks);
    speak("The trial is accepted.");
  }
}

/** @param {Game} game */
function rejectTrial(game) {
  if (game.beforeTrial) {
    game.replace(game.beforeTrial);
    speak("The trial is rejected.");
  }
}

/** @param {Game} game */
function undoMove(game) {
  speak(game.go(-1) ? "Undone." : "There is nothing to undo.");
}

/** @param {Game} game */
function redoMove(game) {
  speak(game.go(1) ? "Redone." : "There is nothing to redo.");
}

/** @type {Record<string, (game: Game) => void>} By the button's id. */
const BUTTON_ACTIONS = {
  undo: undoMove,
  redo: redoMove,
  restart: restartGame,
  trial: beginTrial,
  "trial-accept": acceptTrial,
  "trial-reject": rejectTrial,
};

/** @type {Record<string, (game: Game) => void>} By the name that `shortcutName` gives. */
const SHORTCUT_ACTIONS = {
  "Ctrl+Z": undoMove,
  "Ctrl+Y": redoMove,
  "Ctrl+Shift+Z": redoMove,
  "Shift+R": restartGame,
  T: (game) => (game.beforeTrial ? acceptTrial(game) : beginTrial(game)),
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
      if (isByPointer) {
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
  // Unlike a disabled button, these keep the keyboard's focus. Unlike a hidden one, their place.
  byId("undo").ariaDisabled = String(!game.history.canGo(-1) && !game.hasStroke);
  byId("redo").ariaDisabled = String(!game.history.canGo(1));

  const isOnTrial = game.beforeTrial !== null;
  byId("trial").ariaDisabled = String(isOnTrial);
  byId("trial-accept").ariaDisabled = String(!isOnTrial);
  byId("trial-reject").ariaDisabled = String(!isOnTrial);
  byId("play").classList.toggle("is-on-trial", isOnTrial);
}

// Double taps -------------------------------------------------------------------------------------

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
const REPEATING_BUTTONS = "#undo, #redo, #zoom button";

/**
 * Let a double tap on a button count as one tap. Its second half would press the button again, or
 * else whatever has come under the finger, as when a puzzle is opened or a pause ends.
 */
function ignoreSecondTaps() {
  /** @type {{button: Element, click: MouseEvent} | null} */
  let first = null;

  /** @param {MouseEvent} event */
  function isSecondTap(event) {
    if (!first || event.timeStamp - first.click.timeStamp > DOUBLE_TAP_MS) {
      return false;
    }
    const { clientX, clientY } = first.click;
    if (first.button.contains(document.elementFromPoint(clientX, clientY))) {
      const isSameButton = event.composedPath().includes(first.button);
      return isSameButton && event.detail === 2 && !first.button.matches(REPEATING_BUTTONS);
    }
    return Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_TAP_PIXELS;
  }

  /** @param {MouseEvent} event */
  function screen(event) {
    if (isSecondTap(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      const button = /** @type {Element} */ (event.target).closest("button");
      const isByPointer = event.detail > 0;
      first = button && isByPointer ? { button, click: event } : null;
    }
  }

  addEventListener("pointerdown", screen, { capture: true });
  addEventListener("click", screen, { capture: true });
}
