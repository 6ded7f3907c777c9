// What the page and a kind of puzzle know of each other. The page's scripts are plain files that
// are put into it one after another, so they share one scope. This one comes first.
//
// A cell is a number from 0, row by row. A mark is about a pair, as in the Python code: a cell
// and an hour in a maze, or the two points of a segment, the lower first.

/** @typedef {string} Key A pair, written as "3,7". */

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
 * @property {unknown} hints Only hints.js knows what this holds.
 */

/**
 * @typedef {object} Broken A rule that the marks break already.
 * @property {number} rule Its number in the assignment.
 * @property {string} message Its name, and what is wrong.
 * @property {number[]} cells
 */

/**
 * @typedef {object} Rules A kind's rules and files. They never touch the document.
 * @property {(puzzle: Puzzle, marks: Marks) => Broken[]} broken
 * @property {(puzzle: Puzzle, marks: Marks) => boolean} isSolved
 * @property {(key: Key) => number[]} cellsOf The cells on which a pair is drawn.
 * @property {(puzzle: Puzzle, marks: Marks, key: Key, holds: boolean) => Edit[]} editsFor
 *   The edits that choose a pair or rule it out, and remove what that replaces.
 * @property {(puzzle: Puzzle, marks: Marks) => string} write The text that `puzzlelab hint` reads.
 * @property {(puzzle: Puzzle, text: string) => Marks} read Throws an Error that names a fault.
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
 * @property {(edits: Edit[] | null, broken: Broken[]) => void} draw
 *   Brings the picture up to date after these edits, or all of it after null.
 * @property {(pointed: Pointed[]) => void} point Draws a hint's pairs, in place of any earlier.
 */

/**
 * @typedef {object} Host What the page offers a board.
 * @property {Puzzle} puzzle
 * @property {Game} game
 * @property {SVGSVGElement} svg It has the focus and gets the keys. Each puzzle has a new one.
 * @property {SVGGElement} layer The board draws here. Hints shade cells below it.
 * @property {HTMLElement} tools A place under the board for the kind's own controls.
 * @property {HTMLElement} help A place under "How to play" for the kind's gestures and keys.
 * @property {(words: string) => void} say Tells a screen reader.
 * @property {(event: MouseEvent) => {x: number, y: number}} pointAt In cells, whatever the zoom.
 * @property {(cell: number) => void} reveal Pans until the cell can be seen.
 * @property {() => boolean} isPanning While this holds, the board must ignore the pointers.
 */

/**
 * @typedef {object} Kind
 * @property {Rules} rules
 * @property {(host: Host) => Board} createBoard
 */

/**
 * Each kind's last script adds it here, under its name.
 * @type {Record<string, Kind>}
 */
const KINDS = {};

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

/** @returns {Marks} */
function noMarks() {
  return { chosen: new Set(), crossed: new Set(), pencil: new Set() };
}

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
