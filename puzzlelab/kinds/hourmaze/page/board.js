// An Hour Maze as the player meets it: a cursor, and hours entered by the pad or the keyboard.

/** @type {Record<string, {x: number, y: number}>} */
const MAZE_STEPS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

class MazeBoard {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.puzzle = host.puzzle;
    this.game = host.game;
    this.cursor = 0;
    /** @type {keyof Marks} The layer into which hours are entered. */
    this.mode = "chosen";
    /** @type {{madeMove: boolean} | null} Set while the last thing done was to type a 1. */
    this.typedOne = null;
    /** @type {Broken[]} */
    this.broken = [];

    this.picture = new MazePicture(host);
    this.pad = new MazePad(host, {
      press: (hour) => this.enter(hour, true),
      setMode: (layer) => this.setMode(layer),
      erase: () => this.erase(),
    });
    this.picture.moveCursor(this.cursor);
    this.draw(null, []);

    host.svg.addEventListener("pointerdown", (event) => this.onPointer(event));
    host.svg.addEventListener("keydown", (event) => this.onKey(event));
    host.svg.addEventListener("focus", () => host.say(this.describe()));
  }

  /** @type {Board["draw"]} */
  draw(edits, broken) {
    this.typedOne = null; // after an undo or a hint, a digit begins a new hour
    this.broken = broken;
    let changed = [...this.picture.cells.keys()];
    if (edits) {
      changed = edits.flatMap((edit) => mazeCellsOf(edit.key));
    }
    for (const cell of new Set(changed)) {
      this.picture.drawCell(cell);
    }
    this.picture.drawFaults(broken);
    this.pad.drawTally();
    this.pad.drawChoice(this.cursor, this.mode);
  }

  /** @type {Board["point"]} */
  point(pointed) {
    this.picture.point(pointed);
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    if (this.host.isPanning() || !event.isPrimary || event.button !== 0) {
      return;
    }
    const { x, y } = this.host.pointAt(event);
    if (x >= 0 && x < this.puzzle.columns && y >= 0 && y < this.puzzle.rows) {
      this.moveTo(Math.floor(y) * this.puzzle.columns + Math.floor(x));
      this.host.svg.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const mode = MAZE_MODES.find(({ key }) => key === event.key.toUpperCase());
    if (event.key in MAZE_STEPS) {
      this.step(MAZE_STEPS[event.key]);
    } else if (/^[0-9abc]$/i.test(event.key)) {
      if (!event.repeat) {
        this.type(event.key);
      }
    } else if (mode) {
      this.setMode(mode.layer);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.erase();
    } else if (event.key === " " || event.key === "Enter") {
      this.moveTo(this.cursor);
    } else {
      return;
    }
    event.preventDefault();
    this.host.reveal(this.cursor);
  }

  /** @param {{x: number, y: number}} way The cursor stops at the edge. */
  step(way) {
    const { x, y } = this.picture.cornerOf(this.cursor);
    const column = Math.min(Math.max(x + way.x, 0), this.puzzle.columns - 1);
    const row = Math.min(Math.max(y + way.y, 0), this.puzzle.rows - 1);
    this.moveTo(row * this.puzzle.columns + column);
  }

  /** @param {number} cell */
  moveTo(cell) {
    this.typedOne = null;
    this.cursor = cell;
    this.picture.moveCursor(cell);
    this.pad.drawChoice(cell, this.mode);
    this.host.say(this.describe());
  }

  /** @param {keyof Marks} layer Chosen a second time, it gives way to writing. */
  setMode(layer) {
    this.typedOne = null;
    this.mode = layer === this.mode ? "chosen" : layer;
    this.pad.drawChoice(this.cursor, this.mode);
    this.host.say(`${MAZE_MODES.find((mode) => mode.layer === this.mode)?.name} mode.`);
  }

  /**
   * Enter a typed hour. A 1 is entered at once, and taken back if 0, 1 or 2 is typed next.
   * @param {string} character
   */
  type(character) {
    if (this.typedOne && "012".includes(character)) {
      if (this.typedOne.madeMove) {
        this.game.undo();
        this.game.undone.pop(); // half of an hour is nothing to redo
      }
      this.enter(Number(`1${character}`), false);
    } else if (character === "0") {
      this.host.say("0 is no hour. For 10, type 1 and then 0, or A.");
    } else {
      const madeMove = this.enter(mazeHourOf(character), false);
      if (character === "1") {
        this.typedOne = { madeMove };
      }
    }
  }

  /**
   * Enter an hour at the cursor, and return whether that changed anything.
   * @param {number} hour
   * @param {boolean} isFromPad A button erases the hour that it shows as pressed; a key never does.
   */
  enter(hour, isFromPad) {
    this.typedOne = null;
    const marks = this.game.marks;
    const key = keyOf(this.cursor, hour);
    if (this.mode === "chosen" && !isFromPad) {
      return this.play(mazeEditsFor(this.puzzle, marks, key, true));
    }
    if (this.mode !== "chosen" && mazeHoursIn(marks.chosen, this.cursor).length > 0) {
      this.host.say("Notes go in empty cells. Erase the hour first.");
      return false;
    }
    return this.play(mazeToggling(this.puzzle, marks, this.mode, key));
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
   * Make a move at the cursor, say what came of it, and return whether it changed anything.
   * @param {Edit[]} edits
   */
  play(edits) {
    if (this.cursor in this.puzzle.clues) {
      this.host.say(`The ${this.puzzle.clues[this.cursor]} is a clue, and stays.`);
      return false;
    }
    const madeMove = this.game.play(edits);
    // The page announces the finish, which must have the last word.
    if (!mazeIsSolved(this.puzzle, this.game.marks)) {
      this.host.say([this.describeMarks(), ...this.describeFaults()].join(" "));
    }
    return madeMove;
  }

  /** Describe the cursor's cell for a screen reader. */
  describe() {
    const place = mazePlace(this.puzzle, this.cursor);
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
    const { x, y } = this.picture.cornerOf(cell);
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
    const here = this.broken.filter((fault) => fault.cells.includes(this.cursor));
    return here.map((fault) => `${fault.message}.`);
  }
}

KINDS.hourmaze = {
  rules: {
    broken: mazeBroken,
    isSolved: mazeIsSolved,
    cellsOf: mazeCellsOf,
    editsFor: mazeEditsFor,
    write: mazeWrite,
    read: mazeRead,
  },
  createBoard: (host) => new MazeBoard(host),
};
