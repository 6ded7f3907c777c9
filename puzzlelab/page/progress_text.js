// Progress as text: Copy and Load, and the frame of the board that `puzzlelab hint` prints. As in
// drawing/reading_back.py, this knows where the board's parts stand, and each kind what they mean.
//
//        1   2   3      the numbers of the columns
//     1 CCCBCCCBCCC     the number of a row, its cells C, and what stands beside them, B
//       UUU#UUU#UUU     what stands under each cell, and a blank or # in each corner
//     2 CCCBCCCBCCC

/**
 * @typedef {object} PrintedBoard Each part keeps its blanks.
 * @property {TextLine[]} cells
 * @property {Map<number, TextLine>} beside For each cell but those of the last column.
 * @property {Map<number, TextLine>} under For each cell but those of the last row.
 * @property {TextLine[]} before The lines above the board, without those of a supposition.
 * @property {TextLine[]} after
 */

const PRINTED_CELL = 3; // characters
const PRINTED_STEP = PRINTED_CELL + 1; // from one cell to the next
const PLACE_LETTERS = "PQRSTUVYZDEFGHJKLMNpqrstuvyzdefghjkmn"; // a hint names cells by these
const FIRST_COLUMNS = "1   2";
const FIRST_ROW = /^\s*1 [ [*?1]\S/; // its number, and the start of a cell
const COMMENT = /^\s*(%|#|\/\/|;|```|~~~)/;
const RULER = /^\s*(-{3,}|={3,}|_{3,}|\*{3,})$/;

/**
 * Put the progress into the text box, and on the clipboard if the browser allows that.
 * @param {Game} game
 */
async function copyProgress(game) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("progress-text"));
  box.value = game.kind.write(game.puzzle, game.marks);
  try {
    await navigator.clipboard.writeText(box.value);
    byId("progress-note").textContent = "Copied.";
  } catch {
    box.select();
    byId("progress-note").textContent = "The text is selected: copy it from the box.";
  }
}

/**
 * Put the text box's progress on the board, as one move. A faulty text changes nothing.
 * @param {Game} game
 */
function loadProgress(game) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("progress-text"));
  const note = byId("progress-note");
  if (box.value.trim() === "") {
    note.textContent = "Paste your progress into the box first.";
    return;
  }
  let marks;
  try {
    marks = game.kind.read(game.puzzle, filledLines(box.value));
  } catch (error) {
    note.textContent = `Not loaded: ${/** @type {Error} */ (error).message}`;
    return;
  }
  game.replace(marks);
  note.textContent = "Loaded. Undo brings back what was there.";
}

// Lines -------------------------------------------------------------------------------------------

/** A line of the text, or a part of one. It knows its place, so that an error can name it. */
class TextLine {
  /**
   * @param {string} text
   * @param {number} number From 1.
   * @param {number} offset How many characters of the line stand before this part.
   */
  constructor(text, number, offset = 0) {
    this.text = text;
    this.number = number;
    this.offset = offset;
    this.indent = text.search(/\S|$/);
  }

  /**
   * Return so many characters, with the blanks that the end of the line has lost, or else the rest.
   * @param {number} start
   * @param {number} [width]
   */
  part(start, width = Math.max(this.text.length - start, 0)) {
    const text = this.text.slice(start, start + width).padEnd(width);
    return new TextLine(text, this.number, this.offset + start);
  }

  /**
   * @param {number} index Of the character at fault, from 0.
   * @param {string} cause
   */
  error(index, cause) {
    return new Error(`line ${this.number}, column ${this.offset + index + 1}: ${cause}`);
  }

  /**
   * Refuse any character but these.
   * @param {string} allowed
   * @param {string} cause Follows the character's name.
   */
  require(allowed, cause) {
    for (const found of this.text.matchAll(/./gsu)) {
      const [character] = found;
      if (!allowed.includes(character)) {
        const name = { " ": "a blank", "\t": "a tab" }[character] ?? character;
        throw this.error(found.index, `${name} ${cause}`);
      }
    }
  }
}

/**
 * Split a text into its lines that are not blank.
 * @param {string} text
 */
function filledLines(text) {
  // Mail and word processors add blanks that do not break, and characters without any width.
  const plain = text.replace(/[\u200b\ufeff]/g, "").replace(/\p{Space_Separator}/gu, " ");
  const lines = plain.split("\n").map((line, index) => new TextLine(line.trimEnd(), index + 1));
  return lines.filter((line) => line.text !== "");
}

/**
 * Tell whether a line is for people: it has a word, or is a comment or a ruler.
 * @param {TextLine} line
 * @param {RegExp} markLetters These are marks on the board, and so make no word.
 */
function isRemark({ text }, markLetters) {
  const hasWord = /\p{Letter}{2}/u.test(text.replace(markLetters, ""));
  return hasWord || COMMENT.test(text) || RULER.test(text);
}

/**
 * Refuse a line outside the board, unless it is a remark.
 * @param {TextLine} line
 * @param {RegExp} markLetters
 */
function requireRemark(line, markLetters) {
  if (line.text.trim().startsWith(FIRST_COLUMNS)) {
    throw line.error(line.indent, "a second board begins here; expected only one");
  }
  if (!isRemark(line, markLetters)) {
    throw line.error(line.indent, "this is neither a row of this puzzle nor a remark");
  }
}

// The printed board -------------------------------------------------------------------------------

/**
 * Write a board. Each function returns the characters of one part, given its cell.
 * @param {Puzzle} puzzle
 * @param {Record<"cell" | "beside" | "under", (cell: number) => string>} parts
 */
function printBoard(puzzle, parts) {
  const margin = " ".repeat(PRINTED_STEP);
  let heading = margin;
  for (let column = 1; column <= puzzle.columns; column++) {
    heading += ` ${column}`.padEnd(PRINTED_STEP);
  }
  const lines = [heading];
  for (let row = 0; row < puzzle.rows; row++) {
    let line = `${row + 1} `.padStart(PRINTED_STEP);
    let below = margin;
    for (let column = 0; column < puzzle.columns; column++) {
      const cell = row * puzzle.columns + column;
      line += parts.cell(cell) + (column + 1 < puzzle.columns ? parts.beside(cell) : "");
      below += `${parts.under(cell)} `;
    }
    lines.push(line, below);
  }
  lines.pop(); // nothing stands under the last row
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

/**
 * Cut the printed board in a text into its parts. Return null if there is none.
 * @param {Puzzle} puzzle The board must have its size.
 * @param {TextLine[]} lines
 * @returns {PrintedBoard | null}
 */
function findPrintedBoard(puzzle, lines) {
  const start = lines.findIndex((line, index) => beginsBoard(line, lines[index + 1]));
  if (start === -1) {
    return null;
  }
  const [heading, ...rest] = lines.slice(start);
  const columns = heading.text.trim().split(/ +/).length;
  if (columns !== puzzle.columns) {
    throw heading.error(0, `expected ${puzzle.columns} columns, and found ${columns}`);
  }
  if (columns > 1 && !heading.text.trim().startsWith(FIRST_COLUMNS)) {
    throw heading.error(heading.indent, "the columns' numbers must stand above their cells");
  }
  const before = lines.slice(0, start).filter((line) => !line.text.trim().startsWith("?"));
  /** @type {PrintedBoard} */
  const board = { cells: [], beside: new Map(), under: new Map(), before, after: rest };
  const margin = `${rest[0].text.slice(0, rest[0].indent)}  `;
  let above = heading;
  for (let row = 1; row <= puzzle.rows; row++) {
    // The line between two rows may be blank, and is then not in the list.
    let between = new TextLine(margin, above.number + 1);
    if (rest.length > 0 && !/^\s*\d/.test(rest[0].text)) {
      [between] = rest.splice(0, 1);
    }
    const line = rest.shift();
    if (!line?.text.trimStart().startsWith(`${row} `)) {
      throw (line ?? above).error(0, `row ${row} of ${puzzle.rows} is missing`);
    }
    requireMargin(line, margin, `${row} `);
    if (row > 1) {
      requireMargin(between, margin, " ");
      cutBetweenRows(board, columns, between.part(margin.length));
    }
    cutRow(board, columns, line.part(margin.length));
    above = line;
  }
  return board;
}

/**
 * Tell whether a line numbers the columns from 1, with row 1 below it.
 * @param {TextLine} heading
 * @param {TextLine | undefined} row
 */
function beginsBoard(heading, row) {
  const numbers = heading.text.trim().split(/ +/);
  const countsUp = numbers.every((number, index) => number === String(index + 1));
  return countsUp && row !== undefined && FIRST_ROW.test(row.text);
}

/**
 * Require the margin of row 1, as it tells to which cell each character belongs.
 * @param {TextLine} line
 * @param {string} margin What stands before the cells of row 1, with a blank for its number.
 * @param {string} label What this line has at the end of its margin.
 */
function requireMargin(line, margin, label) {
  const expected = margin.slice(0, -label.length) + label;
  if (expected.length !== margin.length || !line.text.startsWith(expected)) {
    throw line.error(line.indent, "this is out of line with row 1");
  }
}

/**
 * Add a row's cells to the board, and what stands beside them.
 * @param {PrintedBoard} board
 * @param {number} columns
 * @param {TextLine} row Without its number.
 */
function cutRow(board, columns, row) {
  for (let column = 0; column < columns; column++) {
    const start = column * PRINTED_STEP;
    if (column + 1 < columns) {
      board.beside.set(board.cells.length, row.part(start + PRINTED_CELL, 1));
    }
    board.cells.push(row.part(start, PRINTED_CELL));
  }
  row.part(columns * PRINTED_STEP - 1).require(" ", "stands beyond the last column");
}

/**
 * Add to the board what stands under the cells of its latest row.
 * @param {PrintedBoard} board
 * @param {number} columns
 * @param {TextLine} line Without its margin.
 */
function cutBetweenRows(board, columns, line) {
  line.part(columns * PRINTED_STEP - 1).require(" ", "stands beyond the last column");
  for (let column = 0; column < columns; column++) {
    const start = column * PRINTED_STEP;
    board.under.set(board.cells.length - columns + column, line.part(start, PRINTED_CELL));
    line.part(start + PRINTED_CELL, 1).require(" #", "stands under no column");
  }
}
