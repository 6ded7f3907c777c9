// An Hour Maze as the player meets it: a cursor, and hours entered by the pad or the keyboard.

/** @type {{layer: keyof Marks, name: string, key: string}[]} What entering an hour can do. */
const MAZE_MODES = [
  { layer: "chosen", name: "Write", key: "W" },
  { layer: "pencil", name: "Pencil", key: "P" },
  { layer: "crossed", name: "Rule out", key: "X" },
];

const MAZE_SECOND_DIGIT_MS = 300; // a digit that comes later after a 1 is an hour of its own

const MAZE_HELP = {
  "Tap": "Choose a cell, and then its hour on the pad.",
  "Arrows": "Move from cell to cell.",
  "1…9": "Enter that hour.",
  "A B C": "Enter 10, 11 or 12. Or type both digits quickly.",
  "Space": "Read out the cell. Between a quick 1 and 2, it keeps them from making 12.",
  "W P X": "Write hours, pencil them in, or rule them out. Enter a note again to clear it.",
  "Delete": "Erase the hour, or else the pencil marks, or else the hours that are ruled out.",
};

class MazeBoard {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.puzzle = host.puzzle;
    this.game = host.game;
    this.cursor = 0;
    this.cursorBeforePress = 0;
    /** @type {keyof Marks} The layer into which hours are entered. */
    this.mode = "chosen";
    /** @type {number | null} When a 1 was typed, if nothing has been done since. */
    this.typedOne = null;

    this.picture = new MazePicture(host);
    this.pad = new MazePad(this);
    host.reveal([this.cursor]);
    host.svg.addEventListener("pointerdown", (event) => this.press(event));
    host.svg.addEventListener("pointercancel", () => this.moveTo(this.cursorBeforePress));
    host.svg.addEventListener("pointerup", () => host.reveal([this.cursor]));
    host.svg.addEventListener("focus", () => speak(this.describe()));
    listenToKeys(host.svg, (event) => this.useKey(event));
  }

  draw() {
    this.typedOne = null; // after an undo or a hint, a digit begins a new hour
    this.picture.drawMarks();
    this.picture.drawFaults();
    this.pad.drawTally();
    this.pad.drawChoice();
  }

  /** @type {Board["point"]} */
  point(pointed) {
    this.picture.drawHint(pointed);
  }

  /** @param {PointerEvent} event */
  press(event) {
    const cell = cellAt(this.puzzle, this.host.pointAt(event));
    this.cursorBeforePress = this.cursor; // the first finger of a pinch chooses no cell
    if (cell !== null && event.button === 0) {
      this.moveTo(cell);
      this.host.svg.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  useKey(event) {
    const mode = MAZE_MODES.find(({ key }) => key === keyName(event));
    if (event.key in DIRECTIONS) {
      this.moveTo(nextCell(this.puzzle, this.cursor, DIRECTIONS[event.key]) ?? this.cursor);
    } else if (/^[0-9ABC]$/.test(keyName(event))) {
      if (!event.repeat) {
        this.type(keyName(event), event.timeStamp);
      }
    } else if (mode) {
      this.setMode(mode.layer);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.erase();
    } else if (event.key === " " || event.key === "Enter") {
      this.moveTo(this.cursor);
    } else {
      return false;
    }
    this.host.reveal([this.cursor]);
    return true;
  }

  /** @param {number} cell */
  moveTo(cell) {
    this.typedOne = null;
    this.cursor = cell;
    this.picture.moveCursor(cell);
    this.pad.drawChoice();
    speak(this.describe());
  }

  /** @param {keyof Marks} layer Chosen a second time, it gives way to writing. */
  setMode(layer) {
    this.typedOne = null;
    this.mode = layer === this.mode ? "chosen" : layer;
    this.pad.drawChoice();
    this.host.reveal([this.cursor], { enlarge: this.mode !== "chosen" }); // notes are small
    speak(`${MAZE_MODES.find((mode) => mode.layer === this.mode)?.name} mode.`);
  }

  /**
   * Enter a typed hour. A 1 is entered at once, and withdrawn if 0, 1 or 2 follows quickly.
   * @param {string} character
   * @param {number} time In milliseconds.
   */
  type(character, time) {
    const followsOne = this.typedOne !== null && time - this.typedOne < MAZE_SECOND_DIGIT_MS;
    if (followsOne && "012".includes(character)) {
      this.game.withdrawStroke();
      this.enter(Number(`1${character}`), false);
    } else if (character === "0") {
      refuse("0 is no hour. For 10, type 1 and 0 quickly, or A.");
    } else {
      this.enter(mazeHourOf(character), false);
      this.typedOne = character === "1" ? time : null;
    }
  }

  /**
   * Enter an hour at the cursor.
   * @param {number} hour
   * @param {boolean} isFromPad A button erases the hour that it shows as pressed; a key never does.
   */
  enter(hour, isFromPad) {
    this.typedOne = null;
    const marks = this.game.marks;
    const key = keyOf(this.cursor, hour);
    const mayGoOn = hour === 1 && !isFromPad;
    this.game.endStroke();
    if (this.mode === "chosen" && !isFromPad) {
      this.play(mazeEditsFor(this.puzzle, marks, key, true), mayGoOn);
    } else if (this.mode !== "chosen" && mazeHoursIn(marks.chosen, this.cursor).length > 0) {
      refuse("Notes go in empty cells. Erase the hour first.");
    } else {
      this.play(mazeToggling(this.puzzle, marks, this.mode, key), mayGoOn);
    }
  }

  /** Erase one layer of the cursor's cell: the hour, or else the mode's own notes first. */
  erase() {
    this.typedOne = null;
    /** @type {(keyof Marks)[]} */
    const layers = ["chosen", this.mode, "pencil", "crossed"];
    const choices = layers.map((layer) => mazeClearing(this.game.marks, layer, this.cursor));
    this.play(choices.find((edits) => edits.length > 0) ?? []);
  }

  /**
   * Make a move at the cursor, and say what came of it.
   * @param {Edit[]} edits
   * @param {boolean} mayGoOn It is a typed 1, which a second digit may yet withdraw.
   */
  play(edits, mayGoOn = false) {
    if (this.cursor in this.puzzle.clues) {
      refuse(`The ${this.puzzle.clues[this.cursor]} is a clue, and stays.`);
      return;
    }
    if (mayGoOn) {
      this.game.extendStroke(edits);
    } else {
      this.game.play(edits);
    }
    // The page announces the finish, which must have the last word.
    if (!this.game.isSolved) {
      speak([this.describeMarks(), ...this.describeFaults()].join(" "));
    }
  }

  /** Describe the cursor's cell for a screen reader. */
  describe() {
    const place = placeInWords(this.puzzle, this.cursor);
    const sentences = [this.describeMarks(), this.describeWalls(), ...this.describeFaults()];
    return `${place}: ${sentences.join(" ")}`;
  }

  describeMarks() {
    const cell = this.cursor;
    const marks = this.game.marks;
    const hour = mazeHourAt(this.puzzle, marks, cell);
    if (cell in this.puzzle.clues) {
      return `${hour}, a clue.`;
    }
    if (hour !== undefined) {
      return this.game.isOnTrial("chosen", keyOf(cell, hour)) ? `${hour}, on trial.` : `${hour}.`;
    }
    let words = "empty.";
    const pencil = mazeHoursIn(marks.pencil, cell);
    if (pencil.length > 0) {
      words += ` Pencil marks ${pencil.join(", ")}.`;
    }
    const crossed = mazeHoursIn(marks.crossed, cell);
    if (crossed.length > 0) {
      words += ` Ruled out ${crossed.join(", ")}.`;
    }
    return words;
  }

  describeWalls() {
    const { columns, rows, walls } = this.puzzle;
    const cell = this.cursor;
    const { x, y } = cornerOf(this.puzzle, cell);
    const sides = [
      { name: "above", isEdge: y === 0, key: keyOf(cell - columns, cell) },
      { name: "right", isEdge: x === columns - 1, key: keyOf(cell, cell + 1) },
      { name: "below", isEdge: y === rows - 1, key: keyOf(cell, cell + columns) },
      { name: "left", isEdge: x === 0, key: keyOf(cell - 1, cell) },
    ];
    const closed = sides.filter((side) => side.isEdge || walls.includes(side.key));
    if (closed.length === 0) {
      return "No walls.";
    }
    return `Walls ${closed.map((side) => side.name).join(", ")}.`;
  }

  describeFaults() {
    const here = this.game.broken.filter((fault) => fault.cells.includes(this.cursor));
    return here.map(({ rule, message, cells }) => {
      // This message leaves it to the picture to show its cells.
      const places = cells.map((cell) => placeInWords(this.puzzle, cell)).join("; ");
      return rule === MAZE_EQUAL_USE ? `${message}: ${places}.` : `${message}.`;
    });
  }
}

/** The buttons under the board: the twelve hours with their tally, and what a press does. */
class MazePad {
  /** @param {MazeBoard} board */
  constructor(board) {
    this.board = board;
    const tools = addWords(board.host.tools, "div", "", "maze-tools");

    const pad = this.addGroup(tools, "maze-pad", "Hours");
    this.hours = MAZE_HOURS.map((hour) => {
      const button = this.addButton(pad, "", () => board.enter(hour, true));
      button.dataset.hour = String(hour);
      addWords(button, "span", String(hour), "maze-pad-hour");
      return { hour, button, tally: addWords(button, "span", "", "maze-tally") };
    });

    const modes = this.addGroup(tools, "maze-modes", "What an hour does");
    this.modes = MAZE_MODES.map(({ layer, name, key }) => {
      const button = this.addButton(modes, name, () => board.setMode(layer));
      button.setAttribute("aria-keyshortcuts", key);
      return { layer, button };
    });
    const erase = this.addButton(modes, "Erase", () => board.erase());
    erase.setAttribute("aria-keyshortcuts", "Delete");
  }

  /**
   * @param {Element} parent
   * @param {string} look
   * @param {string} label
   */
  addGroup(parent, look, label) {
    const group = addWords(parent, "div", "", look);
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", label);
    return group;
  }

  /**
   * @param {Element} parent
   * @param {string} words
   * @param {() => void} action
   */
  addButton(parent, words, action) {
    const button = addWords(parent, "button", words);
    // The board keeps the focus, so that typing can go on after a click.
    button.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.board.host.svg.focus({ preventScroll: true });
    });
    button.addEventListener("click", () => {
      action();
      this.board.host.reveal([this.board.cursor]);
    });
    return button;
  }

  /** Show how often each hour is used, against its quota. */
  drawTally() {
    const { puzzle, game } = this.board;
    const hours = mazeHours(puzzle, game.marks);
    const quota = mazeQuota(puzzle);
    for (const { hour, button, tally } of this.hours) {
      const uses = mazeCellsWith(hours, hour).length;
      let words = `${uses}/${quota}`;
      let label = `${hour}, used ${uses} of ${quota}`;
      if (uses > quota) {
        words += " !";
        label += ", too often";
      } else if (uses === quota) {
        words += " ✓";
      }
      if (tally.textContent !== words) {
        tally.textContent = words;
        button.setAttribute("aria-label", label);
        button.classList.toggle("maze-used-up", uses === quota);
        button.classList.toggle("maze-overused", uses > quota);
      }
    }
  }

  /** Show the mode, the hours that it has marked in the cursor's cell, and those ruled out. */
  drawChoice() {
    const { cursor, mode } = this.board;
    const marks = this.board.game.marks;
    for (const { layer, button } of this.modes) {
      button.setAttribute("aria-pressed", String(layer === mode));
    }
    for (const { hour, button } of this.hours) {
      const key = keyOf(cursor, hour);
      button.setAttribute("aria-pressed", String(marks[mode].has(key)));
      button.classList.toggle("maze-pad-crossed", marks.crossed.has(key));
    }
  }
}

KINDS.hourmaze = {
  broken: mazeBroken,
  isComplete: mazeIsFull,
  ruledOut: mazeRuledOut,
  stepAtAGlance: mazeOnlyHourLeft,
  cellsOf: mazeCellsOf,
  editsFor: mazeEditsFor,
  write: mazeWrite,
  read: mazeRead,
  help: MAZE_HELP,
  createBoard: (host) => new MazeBoard(host),
};
