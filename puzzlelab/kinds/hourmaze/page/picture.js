// An Hour Maze in SVG: its walls, the marks, the cursor, the broken rules and a hint's pairs.
// Lengths are in cells. board.css says how each class looks.

const MAZE_FONT_SIZE = 100; // before it is scaled down
const MAZE_NOTES_IN_A_ROW = 3;
const MAZE_NOTE_WIDTH = 0.28;
const MAZE_NOTE_HEIGHT = 0.2;
const MAZE_NOTE_SIZE = 0.21;
const MAZE_HOUR_SIZE = 0.52;
const MAZE_SIGNS_IN_A_BADGE = 2; // more are written as a range
const MAZE_INNER_WIDTH = 0.8; // what is left of a cell inside a hint's frame

/** @type {Pointed["role"][]} A cell with several pairs is framed for the first of their roles. */
const MAZE_ROLES = ["mistake", "supposed", "conclusion", "forced", "premise"];

/**
 * Write words around a point.
 * @param {Element} parent
 * @param {string | number} words
 * @param {{x: number, y: number, size: number, class: string}} how
 */
function mazeAddText(parent, words, how) {
  // Browsers set very small type badly, so it is set large and then scaled down.
  const transform = `translate(${how.x} ${how.y}) scale(${how.size / MAZE_FONT_SIZE})`;
  const attributes = { transform, class: `maze-text ${how.class}`, "font-size": MAZE_FONT_SIZE };
  addShape(parent, "text", { ...attributes, dy: "0.35em" }).textContent = String(words);
}

/**
 * Write an hour with a stroke through it.
 * @param {Element} parent
 * @param {number} hour
 * @param {{x: number, y: number, size: number, class: string}} how
 */
function mazeAddStruck(parent, hour, how) {
  mazeAddText(parent, hour, how);
  const reach = how.size / 2;
  const d = `M${how.x - reach} ${how.y + reach / 3} l${2 * reach} ${(-2 * reach) / 3}`;
  addShape(parent, "path", { d, class: `maze-stroke ${how.class}` });
}

/**
 * Draw a square inside a cell, at some distance from its edges.
 * @param {Element} parent
 * @param {number} inset
 * @param {string} look
 */
function mazeAddSquare(parent, inset, look) {
  const side = 1 - 2 * inset;
  return addShape(parent, "rect", { x: inset, y: inset, width: side, height: side, class: look });
}

/**
 * Return the middle of an hour's own place among a cell's notes.
 * @param {number} hour
 */
function mazeNotePlace(hour) {
  const rows = MAZE_HOURS.length / MAZE_NOTES_IN_A_ROW;
  const column = (hour - 1) % MAZE_NOTES_IN_A_ROW;
  const row = Math.floor((hour - 1) / MAZE_NOTES_IN_A_ROW);
  return {
    x: 0.5 + (column - (MAZE_NOTES_IN_A_ROW - 1) / 2) * MAZE_NOTE_WIDTH,
    y: 0.5 + (row - (rows - 1) / 2) * MAZE_NOTE_HEIGHT,
  };
}

class MazePicture {
  /** @param {Host} host */
  constructor(host) {
    this.puzzle = host.puzzle;
    this.game = host.game;
    // A screen reader is told of the cursor's cell in words, so the shapes mean nothing to it.
    const all = addShape(host.layer, "g", { class: "maze", "aria-hidden": "true" });
    this.drawWalls(all);
    /** @type {SVGElement[]} What is written in each cell. */
    this.cells = [];
    for (let cell = 0; cell < this.puzzle.columns * this.puzzle.rows; cell++) {
      const group = this.addGroupAt(all, cell, "maze-cell");
      group.dataset.cell = String(cell);
      this.cells.push(group);
    }
    this.cursor = mazeAddSquare(all, 0.05, "maze-cursor");
    this.faultLayer = addShape(all, "g");
    /** @type {Map<string, SVGElement>} The signs of broken rules, by their cells. */
    this.faults = new Map();
    this.hintLayer = addShape(all, "g");
    /** @type {number[]} */
    this.pointedCells = [];
  }

  /** @param {number} cell */
  cornerOf(cell) {
    return { x: cell % this.puzzle.columns, y: Math.floor(cell / this.puzzle.columns) };
  }

  /**
   * Add a group in which a cell reaches from 0 to 1.
   * @param {Element} parent
   * @param {number} cell
   * @param {string} look
   */
  addGroupAt(parent, cell, look) {
    const { x, y } = this.cornerOf(cell);
    return addShape(parent, "g", { transform: `translate(${x} ${y})`, class: look });
  }

  /** @param {Element} parent */
  drawWalls(parent) {
    const { columns, rows } = this.puzzle;
    for (const cell of Object.keys(this.puzzle.clues)) {
      const corner = this.cornerOf(Number(cell));
      addShape(parent, "rect", { ...corner, width: 1, height: 1, class: "maze-clue-shade" });
    }
    let grid = "";
    for (let column = 1; column < columns; column++) {
      grid += `M${column} 0 v${rows} `;
    }
    for (let row = 1; row < rows; row++) {
      grid += `M0 ${row} h${columns} `;
    }
    addShape(parent, "path", { d: grid, class: "maze-grid" });
    let walls = `M0 0 h${columns} v${rows} h${-columns} z `;
    for (const [one, other] of this.puzzle.walls.map(pairOf)) {
      const { x, y } = this.cornerOf(other);
      walls += other - one === columns ? `M${x} ${y} h1 ` : `M${x} ${y} v1 `;
    }
    addShape(parent, "path", { d: walls, class: "maze-walls" });
  }

  /** @param {number} cell */
  moveCursor(cell) {
    const { x, y } = this.cornerOf(cell);
    this.cursor.setAttribute("transform", `translate(${x} ${y})`);
  }

  /**
   * Draw a cell's hour, or its notes if it has none.
   * @param {number} cell
   */
  drawCell(cell) {
    const group = this.cells[cell];
    group.replaceChildren();
    const hour = mazeHourAt(this.puzzle, this.game.marks, cell);
    if (hour === undefined) {
      this.drawNotes(cell, "pencil");
      this.drawNotes(cell, "crossed");
      return;
    }
    let look = "maze-written";
    if (cell in this.puzzle.clues) {
      look = "maze-clue";
    } else if (this.game.isOnTrial("chosen", keyOf(cell, hour))) {
      look = "maze-trial";
      addShape(group, "path", { d: "M0.25 0.8 h0.5", class: "maze-trial-line" });
    }
    mazeAddText(group, hour, { x: 0.5, y: 0.5, size: MAZE_HOUR_SIZE, class: look });
  }

  /**
   * @param {number} cell
   * @param {"pencil" | "crossed"} layer
   */
  drawNotes(cell, layer) {
    for (const hour of mazeHoursIn(this.game.marks[layer], cell)) {
      const isOnTrial = this.game.isOnTrial(layer, keyOf(cell, hour));
      const look = `maze-note maze-${layer} ${isOnTrial ? "maze-trial" : ""}`;
      const how = { ...mazeNotePlace(hour), size: MAZE_NOTE_SIZE, class: look };
      if (layer === "crossed") {
        mazeAddStruck(this.cells[cell], hour, how);
      } else {
        mazeAddText(this.cells[cell], hour, how);
      }
    }
  }

  /**
   * Ring each hour that is used too often, and bar each passage between hours that do not follow.
   * @param {Broken[]} broken
   */
  drawFaults(broken) {
    /** @type {Map<string, number[]>} */
    const wanted = new Map();
    for (const fault of broken) {
      if (fault.rule === MAZE_CONSECUTIVE) {
        wanted.set(fault.cells.join(), fault.cells);
      } else {
        for (const cell of fault.cells) {
          wanted.set(String(cell), [cell]);
        }
      }
    }
    for (const [name, sign] of this.faults) {
      if (!wanted.has(name)) {
        sign.remove();
        this.faults.delete(name);
      }
    }
    for (const [name, cells] of wanted) {
      if (!this.faults.has(name)) {
        this.faults.set(name, this.addFault(cells));
      }
    }
  }

  /** @param {number[]} cells One cell, or the two of a passage. */
  addFault(cells) {
    const [one, other] = cells;
    if (other === undefined) {
      const ring = this.addGroupAt(this.faultLayer, one, "maze-too-many");
      addShape(ring, "circle", { cx: 0.5, cy: 0.5, r: 0.39 });
      return ring;
    }
    const sign = this.addGroupAt(this.faultLayer, other, "maze-jump");
    const middle = other - one === this.puzzle.columns ? { x: 0.5, y: 0 } : { x: 0, y: 0.5 };
    const diamond = `M${middle.x} ${middle.y} m0 -0.18 l0.18 0.18 l-0.18 0.18 l-0.18 -0.18 z`;
    addShape(sign, "path", { d: diamond });
    mazeAddText(sign, "!", { ...middle, size: 0.26, class: "maze-on-badge" });
    return sign;
  }

  /** @param {Pointed[]} pointed */
  point(pointed) {
    for (const cell of this.pointedCells) {
      this.cells[cell].classList.remove("maze-covered");
    }
    this.hintLayer.replaceChildren();
    /** @type {Map<number, Pointed[]>} */
    const byCell = new Map();
    for (const pair of pointed) {
      const [cell] = pairOf(pair.key);
      byCell.set(cell, [...(byCell.get(cell) ?? []), pair]);
    }
    this.pointedCells = [...byCell.keys()];
    for (const [cell, pairs] of byCell) {
      this.pointAtCell(cell, pairs);
    }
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
    mazeAddSquare(group, 0.07, `maze-frame maze-${first.role}`);

    const held = pairs.find((pair) => pair.holds);
    const hasOwnHour = mazeHourAt(this.puzzle, this.game.marks, cell) !== undefined;
    if (held || !hasOwnHour) {
      this.cells[cell].classList.add("maze-covered");
    }
    if (held) {
      const [, hour] = pairOf(held.key);
      const size = MAZE_HOUR_SIZE * 0.9;
      mazeAddText(group, hour, { x: 0.5, y: 0.47, size, class: `maze-${held.role}` });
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
        place = { ...mazeNotePlace(hour), size: MAZE_NOTE_SIZE };
      }
      mazeAddStruck(group, hour, { ...place, class: look });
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
    mazeAddText(group, words, { ...middle, size: MAZE_NOTE_SIZE, class: "maze-on-badge" });
  }
}
