// An Hour Maze in SVG: its walls, the marks, the cursor, the broken rules and a hint's pairs.
// Lengths are in cells. board.css says how each class looks.

const MAZE_MIDDLE = { x: 0.5, y: 0.5 }; // of a group from `addGroupAt`
const MAZE_NOTES_IN_A_ROW = 3; // at most
const MAZE_NOTE_SIZE = 0.21; // of a hint's small print
const MAZE_HOUR_SIZE = 0.52;
const MAZE_SIGNS_IN_A_BADGE = 2; // more are written as a range
const MAZE_INNER_WIDTH = 0.8; // what is left of a cell inside a hint's frame

/** The fewer a cell's notes, the larger they are. The first layout with room for them is used. */
const MAZE_NOTE_LAYOUTS = [
  { columns: 2, rows: 2, size: 0.35 },
  { columns: 2, rows: 3, size: 0.31 },
  { columns: 3, rows: 3, size: 0.27 },
  { columns: 3, rows: 4, size: 0.25 },
];
const MAZE_NOTES_SIDE = 0.86;
const MAZE_TWO_DIGITS = 0.85; // such notes are smaller, or 10 and 12 would read as 1012
const MAZE_NOTE_LAYERS = /** @type {const} */ (["crossed", "pencil"]);

/** @type {Pointed["role"][]} A cell with several pairs is framed for the first of their roles. */
const MAZE_ROLES = ["mistake", "supposed", "conclusion", "forced", "premise"];

/**
 * Write an hour with a stroke through it.
 * @param {Element} parent
 * @param {number} hour
 * @param {Point & {size: number, look: string}} how
 */
function mazeAddStruck(parent, hour, how) {
  addText(parent, hour, how);
  const reach = how.size / 2;
  const d = `M${how.x - reach} ${how.y + reach / 3} l${2 * reach} ${(-2 * reach) / 3}`;
  addShape(parent, "path", { d, class: `maze-stroke ${how.look}` });
}

/**
 * Return the middle and the size of one of a cell's notes.
 * @param {number} hour
 * @param {number[]} hours All that the cell has notes of, in order.
 */
function mazeNotePlace(hour, hours) {
  const index = hours.indexOf(hour);
  const roomy = MAZE_NOTE_LAYOUTS.filter((layout) => layout.columns * layout.rows >= hours.length);
  const { columns, rows, size } = roomy[0];
  return {
    x: 0.5 + (((index % columns) + 0.5) / columns - 0.5) * MAZE_NOTES_SIDE,
    y: 0.5 + ((Math.floor(index / columns) + 0.5) / rows - 0.5) * MAZE_NOTES_SIDE,
    size: hour < 10 ? size : size * MAZE_TWO_DIGITS,
  };
}

class MazePicture {
  /** @param {Host} host */
  constructor(host) {
    this.puzzle = host.puzzle;
    this.game = host.game;
    this.drawWalls(host.layer);
    this.markLayer = addShape(host.layer, "g", { class: "maze-marks" });
    this.cursor = addSquare(host.layer, MAZE_MIDDLE, 0.9, "maze-cursor");
    this.faultLayer = addShape(host.layer, "g");
    this.hintLayer = addShape(host.layer, "g", { class: "maze-hint" });
    this.marks = new KeptShapes();
    this.faults = new KeptShapes();
    /** @type {Set<number>} The cells in which a hint stands in place of the marks. */
    this.covered = new Set();
  }

  /**
   * Add a group in which a cell reaches from 0 to 1.
   * @param {Element} parent
   * @param {number} cell
   * @param {string} look
   */
  addGroupAt(parent, cell, look) {
    const { x, y } = cornerOf(this.puzzle, cell);
    const transform = `translate(${x} ${y})`;
    return addShape(parent, "g", { class: look, transform, "data-cell": cell });
  }

  /** @param {Element} parent */
  drawWalls(parent) {
    const { columns, rows } = this.puzzle;
    for (const cell of Object.keys(this.puzzle.clues)) {
      addSquare(parent, centreOf(this.puzzle, Number(cell)), 1, "maze-clue-shade");
    }
    addGrid(parent, this.puzzle, "maze-grid");
    let walls = `M0 0 h${columns} v${rows} h${-columns} z `;
    for (const [one, other] of this.puzzle.walls.map(pairOf)) {
      const { x, y } = cornerOf(this.puzzle, other);
      walls += other - one === columns ? `M${x} ${y} h1 ` : `M${x} ${y} v1 `;
    }
    addShape(parent, "path", { d: walls, class: "maze-walls" });
  }

  /** @param {number} cell */
  moveCursor(cell) {
    const { x, y } = cornerOf(this.puzzle, cell);
    this.cursor.setAttribute("transform", `translate(${x} ${y})`);
  }

  /** Draw each cell's hour, or its notes if it has none. */
  drawMarks() {
    const hours = mazeHours(this.puzzle, this.game.marks);
    const wanted = new Map();
    for (const [cell, hour] of hours) {
      let look = this.game.isOnTrial("chosen", keyOf(cell, hour)) ? "maze-trial" : "maze-written";
      if (cell in this.puzzle.clues) {
        look = "maze-clue";
      }
      wanted.set(`${cell} ${hour} ${look}`, () => this.addHour(cell, hour, look));
    }
    const { pencil, crossed } = this.game.marks;
    for (const cell of new Set([...pencil, ...crossed].flatMap(mazeCellsOf))) {
      if (!hours.has(cell)) {
        const notes = this.notesIn(cell);
        wanted.set(`${cell} ${JSON.stringify(notes)}`, () => this.addNotes(cell, notes));
      }
    }
    this.marks.show(wanted);
    for (const group of this.markLayer.children) {
      const cell = Number(group.getAttribute("data-cell"));
      group.classList.toggle("maze-covered", this.covered.has(cell));
    }
  }

  /**
   * List a cell's pencil marks and ruled-out hours together, in order.
   * @param {number} cell
   */
  notesIn(cell) {
    return MAZE_HOURS.flatMap((hour) => {
      const key = keyOf(cell, hour);
      const layers = MAZE_NOTE_LAYERS.filter((layer) => this.game.marks[layer].has(key));
      return layers.map((layer) => ({ hour, layer, isOnTrial: this.game.isOnTrial(layer, key) }));
    });
  }

  /**
   * @param {number} cell
   * @param {number} hour
   * @param {string} look
   */
  addHour(cell, hour, look) {
    const group = this.addGroupAt(this.markLayer, cell, "maze-hour");
    if (look === "maze-trial") {
      addShape(group, "path", { d: "M0.25 0.8 h0.5", class: "maze-trial-line" });
    }
    addText(group, hour, { ...MAZE_MIDDLE, size: MAZE_HOUR_SIZE, look });
    return group;
  }

  /**
   * @param {number} cell
   * @param {ReturnType<MazePicture["notesIn"]>} notes
   */
  addNotes(cell, notes) {
    const group = this.addGroupAt(this.markLayer, cell, "maze-notes");
    const hours = [...new Set(notes.map((note) => note.hour))];
    for (const { hour, layer, isOnTrial } of notes) {
      const write = layer === "crossed" ? mazeAddStruck : addText;
      const look = `maze-${layer} ${isOnTrial ? "maze-trial" : ""}`;
      write(group, hour, { ...mazeNotePlace(hour, hours), look });
    }
    return group;
  }

  /** Ring each hour that is used too often, and bar each passage that breaks rule 2. */
  drawFaults() {
    const wanted = new Map();
    for (const { rule, cells } of this.game.broken) {
      if (rule === MAZE_CONSECUTIVE) {
        wanted.set(`jump ${cells}`, () => this.addJump(cells));
      } else {
        for (const cell of cells) {
          wanted.set(`ring ${cell}`, () => this.addRing(cell));
        }
      }
    }
    this.faults.show(wanted);
  }

  /** @param {number} cell */
  addRing(cell) {
    const ring = this.addGroupAt(this.faultLayer, cell, "maze-too-many");
    addShape(ring, "circle", { cx: 0.5, cy: 0.5, r: 0.39 });
    return ring;
  }

  /** @param {number[]} cells The two of a passage. */
  addJump([one, other]) {
    const sign = this.addGroupAt(this.faultLayer, other, "maze-jump");
    const middle = other - one === this.puzzle.columns ? { x: 0.5, y: 0 } : { x: 0, y: 0.5 };
    const diamond = `M${middle.x} ${middle.y} m0 -0.18 l0.18 0.18 l-0.18 0.18 l-0.18 -0.18 z`;
    addShape(sign, "path", { d: diamond });
    addText(sign, "!", { ...middle, size: 0.26, look: "on-badge" });
    return sign;
  }

  /** @param {Pointed[]} pointed */
  drawHint(pointed) {
    this.covered.clear();
    this.hintLayer.replaceChildren();
    /** @type {Map<number, Pointed[]>} */
    const byCell = new Map();
    for (const pair of pointed) {
      const [cell] = pairOf(pair.key);
      byCell.set(cell, [...(byCell.get(cell) ?? []), pair]);
    }
    for (const [cell, pairs] of byCell) {
      this.pointAtCell(cell, pairs);
    }
    this.drawMarks();
  }

  /**
   * Frame a cell, and show what a hint says of it in place of its own marks.
   * @param {number} cell
   * @param {Pointed[]} pairs
   */
  pointAtCell(cell, pairs) {
    pairs.sort((one, other) => MAZE_ROLES.indexOf(one.role) - MAZE_ROLES.indexOf(other.role));
    const [first] = pairs;
    const group = this.addGroupAt(this.hintLayer, cell, "maze-pointed");
    addSquare(group, MAZE_MIDDLE, 0.86, `maze-frame maze-${first.role}`);

    const held = pairs.find((pair) => pair.holds);
    const hasOwnHour = mazeHourAt(this.puzzle, this.game.marks, cell) !== undefined;
    if (held || !hasOwnHour) {
      this.covered.add(cell);
    }
    if (held) {
      const [, hour] = pairOf(held.key);
      const size = MAZE_HOUR_SIZE * 0.9;
      addText(group, hour, { x: 0.5, y: 0.47, size, look: `maze-${held.role}` });
    }
    const struck = pairs.filter((pair) => !pair.holds);
    this.drawStruck(group, struck, held !== undefined || hasOwnHour);
    this.drawBadge(group, pairs, first.role);
  }

  /**
   * Write the hours that a hint rules out: the fewer, the larger.
   * @param {Element} group
   * @param {Pointed[]} struck
   * @param {boolean} isBelowAnHour
   */
  drawStruck(group, struck, isBelowAnHour) {
    const hours = struck.map((pair) => {
      const [, hour] = pairOf(pair.key);
      return { hour, look: `maze-${pair.role}` };
    });
    hours.sort((one, other) => one.hour - other.hour);
    const width = MAZE_INNER_WIDTH / hours.length;
    for (const [index, { hour, look }] of hours.entries()) {
      const x = 0.5 + (index - (hours.length - 1) / 2) * width;
      let place = { x, y: 0.5, size: Math.min(0.44, width * 0.7) };
      if (isBelowAnHour) {
        place = { x, y: 0.79, size: Math.min(MAZE_NOTE_SIZE, width * 0.7) };
      } else if (hours.length > MAZE_NOTES_IN_A_ROW) {
        place = mazeNotePlace(hour, hours.map((each) => each.hour));
      }
      mazeAddStruck(group, hour, { ...place, look });
    }
  }

  /**
   * Put a sign at a cell's top right: ? if supposed, ✕ if mistaken, or its forced steps' numbers.
   * @param {Element} group
   * @param {Pointed[]} pairs
   * @param {Pointed["role"]} role
   */
  drawBadge(group, pairs, role) {
    const signs = new Set();
    for (const pair of pairs) {
      if (pair.role === "mistake") {
        signs.add("✕");
      } else if (pair.role === "supposed") {
        signs.add("?");
      } else if (pair.label) {
        signs.add(pair.label);
      }
    }
    const all = [...signs];
    if (all.length === 0) {
      return;
    }
    const words = all.length > MAZE_SIGNS_IN_A_BADGE ? `${all[0]}…${all.at(-1)}` : all.join(",");
    const width = 0.14 + 0.13 * words.length;
    const box = { x: 1 - width, y: -0.08, width, height: 0.27, rx: 0.1 };
    addShape(group, "rect", { ...box, class: `maze-badge maze-${role}` });
    const middle = { x: box.x + width / 2, y: box.y + box.height / 2 };
    addText(group, words, { ...middle, size: MAZE_NOTE_SIZE, look: "on-badge" });
  }
}
