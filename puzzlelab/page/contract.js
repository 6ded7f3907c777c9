// What the page asks of a kind of puzzle, and what it offers one. The page's scripts are plain
// files that are put into it one after another, so they share one scope. This one comes first.
//
// A cell is a number from 0, row by row. A mark is about a pair, as in the Python code: a cell
// and an hour in a maze, or the two points of a segment, the lower first.

/** @typedef {string} Key A pair, written as "3,7". */
/** @typedef {{x: number, y: number}} Point In cells, from the board's top left corner. */
/** @typedef {{name: string, across: number, down: number}} Direction */

/**
 * @typedef {object} Marks What the player has put on the board.
 * @property {Set<Key>} chosen The pairs that are written or drawn. Clues are not among them.
 * @property {Set<Key>} crossed The pairs that are ruled out.
 * @property {Set<Key>} pencil The player's own notes. Neither rules nor hints read them.
 */

/**
 * @typedef {object} Edit One mark that is put on, or taken off.
 * @property {keyof Marks} layer
 * @property {Key} key
 * @property {boolean} on
 */

/**
 * @typedef {object} Puzzle A puzzle, as Python writes it into the page.
 * @property {string} id Follows from the puzzle alone. Its saved work is kept under it.
 * @property {string} kind
 * @property {string} title The kind's name, as in a sentence.
 * @property {string} name
 * @property {string} level
 * @property {number} columns
 * @property {number} rows
 * @property {Record<number, number>} clues For some cells, what they hold from the start.
 * @property {Key[]} walls Adjacent cells with a wall between them.
 * @property {{chosen: Key[], crossed: Key[]}} start The progress that its file held, if any.
 * @property {HintData} hints
 */

/**
 * @typedef {object} Broken A rule that the marks break already.
 * @property {number} rule Its number in the assignment.
 * @property {string} message Its name, and what is wrong.
 * @property {number[]} cells
 */

/**
 * @typedef {object} Pointed A pair that a hint draws on the board.
 * @property {Key} key
 * @property {boolean} holds False if the pair is ruled out.
 * @property {"premise" | "conclusion" | "supposed" | "forced" | "mistake"} role
 * @property {string} [label] The number of a forced step.
 */

/**
 * @typedef {object} Board A puzzle on the screen. A cell is one unit wide in its SVG.
 * @property {() => void} draw Brings the picture up to date with the game.
 * @property {(pointed: Pointed[]) => void} point Draws a hint's pairs, in place of any earlier.
 */

/**
 * @typedef {object} Host What the page offers a board.
 * @property {Puzzle} puzzle
 * @property {Game} game
 * @property {SVGSVGElement} svg It has the focus. Each puzzle has a new one.
 * @property {SVGElement} layer The board draws here. Hints shade cells below it.
 * @property {HTMLElement} tools A place under the board for the kind's own controls.
 * @property {(event: MouseEvent) => Point} pointAt Tells where a pointer is, whatever the zoom.
 * @property {(cells: number[], how?: {enlarge?: boolean}) => void} reveal
 *   Pans and zooms out until the cells can be seen, and keeps them in view as the board's size
 *   changes. With `enlarge` it also scrolls to the board, and zooms in if the cells are small.
 * @property {() => {left: number, top: number, right: number, bottom: number}} visible
 *   The part of the board that is on the screen, in cells.
 */

/**
 * @typedef {object} Kind Only `createBoard` touches the document.
 * @property {(puzzle: Puzzle, marks: Marks) => Broken[]} broken
 * @property {(puzzle: Puzzle, marks: Marks) => boolean} isComplete
 *   Tells whether the marks are a solution, provided that they break no rule.
 * @property {(puzzle: Puzzle, marks: Marks) => (key: Key) => string} ruledOut
 *   Says why the chosen marks rule a pair out at a glance; with no words if they do not.
 * @property {(puzzle: Puzzle, marks: Marks) => Step | undefined} [stepAtAGlance]
 *   Finds a step that the marks force at a glance, for a board that no stored step fits.
 * @property {(key: Key) => number[]} cellsOf The cells on which a pair is drawn.
 * @property {(puzzle: Puzzle, marks: Marks, key: Key, holds: boolean) => Edit[]} editsFor
 *   The edits that choose a pair or rule it out, and remove what that replaces.
 * @property {(puzzle: Puzzle, marks: Marks) => string} write The text that `puzzlelab hint` reads.
 * @property {(puzzle: Puzzle, lines: TextLine[]) => Marks} read Throws an Error that names a fault.
 * @property {Record<string, string>} help What each gesture or key does, for "How to play".
 * @property {(host: Host) => Board} createBoard
 */

/**
 * Each kind's last script adds it here, under its name.
 * @type {Record<string, Kind>}
 */
const KINDS = {};

// Pairs and cells ---------------------------------------------------------------------------------

/** @type {Record<string, Direction>} By the name of its key. */
const DIRECTIONS = {
  ArrowUp: { name: "up", across: 0, down: -1 },
  ArrowRight: { name: "right", across: 1, down: 0 },
  ArrowDown: { name: "down", across: 0, down: 1 },
  ArrowLeft: { name: "left", across: -1, down: 0 },
};

/**
 * Write a pair as a key.
 * @param {number} first
 * @param {number} second
 * @returns {Key}
 */
function keyOf(first, second) {
  return `${first},${second}`;
}

/**
 * Read the pair in a key.
 * @param {Key} key
 * @returns {[number, number]}
 */
function pairOf(key) {
  // This runs for every mark at every move, and split is much slower.
  const comma = key.indexOf(",");
  return [Number(key.slice(0, comma)), Number(key.slice(comma + 1))];
}

/**
 * Return a cell's top left corner, which is also its column and its row.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @returns {Point}
 */
function cornerOf(puzzle, cell) {
  return { x: cell % puzzle.columns, y: Math.floor(cell / puzzle.columns) };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @returns {Point}
 */
function centreOf(puzzle, cell) {
  const { x, y } = cornerOf(puzzle, cell);
  return { x: x + 0.5, y: y + 0.5 };
}

/**
 * Return the cell in which a point lies, or null outside the board.
 * @param {Puzzle} puzzle
 * @param {Point} point
 */
function cellAt(puzzle, { x, y }) {
  if (x < 0 || x >= puzzle.columns || y < 0 || y >= puzzle.rows) {
    return null;
  }
  return Math.floor(y) * puzzle.columns + Math.floor(x);
}

/**
 * Return the next cell in a direction, or null at the edge of the board.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {Direction} direction
 */
function nextCell(puzzle, cell, direction) {
  const { x, y } = cornerOf(puzzle, cell);
  return cellAt(puzzle, { x: x + direction.across, y: y + direction.down });
}

/**
 * Name a cell as people count, from 1.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
function placeInWords(puzzle, cell) {
  const { x, y } = cornerOf(puzzle, cell);
  return `row ${y + 1}, column ${x + 1}`;
}

// Drawing on a board ------------------------------------------------------------------------------

const FONT_SIZE = 100; // before it is scaled down
const BADGE_RADIUS = 0.2;

/**
 * Add an element to an SVG.
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function addShape(parent, name, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) {
    shape.setAttribute(attribute, String(value));
  }
  parent.append(shape);
  return shape;
}

/**
 * Add the lines between the cells.
 * @param {Element} parent
 * @param {Puzzle} puzzle
 * @param {string} look Its classes.
 */
function addGrid(parent, { columns, rows }, look) {
  let strokes = "";
  for (let x = 1; x < columns; x++) {
    strokes += `M${x} 0 v${rows} `;
  }
  for (let y = 1; y < rows; y++) {
    strokes += `M0 ${y} h${columns} `;
  }
  addShape(parent, "path", { class: look, d: strokes });
}

/**
 * Add a square.
 * @param {Element} parent
 * @param {Point} centre
 * @param {number} side
 * @param {string} look
 */
function addSquare(parent, centre, side, look) {
  const corner = { x: centre.x - side / 2, y: centre.y - side / 2 };
  return addShape(parent, "rect", { class: look, ...corner, width: side, height: side });
}

/**
 * Write words around a point.
 * @param {Element} parent
 * @param {string | number} words
 * @param {Point & {size: number, look: string}} how
 */
function addText(parent, words, { x, y, size, look }) {
  // Browsers set very small type badly, so it is set large and then scaled down.
  const transform = `translate(${x} ${y}) scale(${size / FONT_SIZE})`;
  const attributes = { class: look, transform, "font-size": FONT_SIZE, dy: "0.35em" };
  addShape(parent, "text", attributes).textContent = String(words);
}

/**
 * Add a small disc with a sign on it, in its parent's colour.
 * @param {Element} parent
 * @param {string} sign
 * @param {Point & {size: number}} how The size is the sign's.
 */
function addBadge(parent, sign, { x, y, size }) {
  addShape(parent, "circle", { class: "badge", cx: x, cy: y, r: BADGE_RADIUS });
  addText(parent, sign, { x, y, size, look: "on-badge" });
}

/** Shapes that stay from one move to the next, so that a move draws only what it changes. */
class KeptShapes {
  /** @type {Map<string, Element>} */
  shapes = new Map();

  /**
   * Remove the shapes that are no longer wanted, and draw those that are new.
   * @param {Map<string, () => Element>} wanted How to draw each, by a name that fixes its look.
   */
  show(wanted) {
    for (const [name, shape] of this.shapes) {
      if (!wanted.has(name)) {
        shape.remove();
        this.shapes.delete(name);
      }
    }
    for (const [name, draw] of wanted) {
      if (!this.shapes.has(name)) {
        this.shapes.set(name, draw());
      }
    }
  }
}

// Around a board ----------------------------------------------------------------------------------

/**
 * Find an element of page.html.
 * @param {string} id
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Remove all that an element of page.html holds, and return it.
 * @param {string} id
 */
function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

/**
 * Add an element that holds some words. They stay text, whatever they are.
 * @param {Element} parent
 * @param {string} tag
 * @param {string} words
 * @param {string} className
 */
function addWords(parent, tag, words, className = "") {
  const element = document.createElement(tag);
  element.textContent = words;
  element.className = className;
  parent.append(element);
  return element;
}

/**
 * Tell a screen reader. Any refusal on the screen is out of date by then.
 * @param {string} words
 */
function speak(words) {
  byId("spoken").textContent = words;
  emptied("refusal");
}

/**
 * Say why an entry changes nothing, on the screen and to a screen reader.
 * @param {string} words
 */
function refuse(words) {
  speak(words);
  byId("refusal").textContent = words;
}
