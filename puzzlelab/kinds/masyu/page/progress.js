// A Masyu's progress as text: the board that `puzzlelab hint` prints. docs/formats.md has its
// grammar, and progress.py is the reader in Python. This never touches the document.
//
//        1   2   3      A cell is three characters, with its circle or dot in the middle.
//     1  1---. x .      A segment is the character midway between two cells.
//        |
//     2  .   0   .

/** @typedef {{number: number, text: string}} LoopLine A line of the text, counted from 1. */

const LOOP_CELL_WIDTH = 3;
const LOOP_CELL_STEP = LOOP_CELL_WIDTH + 1;
const LOOP_ROW_NUMBER_WIDTH = 3;
const LOOP_PLACE_LETTERS = "PQRSTUVYZDEFGHJKLMNpqrstuvyzdefghjkmn"; // a hint names cells by these

/**
 * For each character that may be midway between two cells, the strokes that may be next to it.
 * @type {Record<string, string>}
 */
const LOOP_STROKES_BESIDE = { " ": "", "-": "-*", "*": "-*", "~": "~", x: "-*~", X: "-*~" };

/**
 * Return the character of a cell: its circle, or a dot.
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
function loopCellSign(puzzle, cell) {
  return String(puzzle.clues[cell] ?? ".");
}

/**
 * Write the board with its lines and crosses.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 */
function loopWrite(puzzle, marks) {
  const signsAcross = { line: "---", cross: " x ", open: "   " };
  const signsDown = { line: "|   ", cross: "x   ", open: "    " };
  let heading = "  ";
  for (let column = 1; column <= puzzle.columns; column++) {
    heading += String(column).padStart(LOOP_CELL_STEP);
  }
  const lines = [heading];
  for (let row = 0; row < puzzle.rows; row++) {
    let cells = `${String(row + 1).padStart(LOOP_ROW_NUMBER_WIDTH)}  `;
    let below = " ".repeat(cells.length);
    for (let column = 0; column < puzzle.columns; column++) {
      const cell = row * puzzle.columns + column;
      cells += loopCellSign(puzzle, cell);
      if (column + 1 < puzzle.columns) {
        cells += signsAcross[loopStateOf(marks, keyOf(cell, cell + 1))];
      }
      below += signsDown[loopStateOf(marks, keyOf(cell, cell + puzzle.columns))];
    }
    lines.push(cells, below.trimEnd());
  }
  return `${lines.join("\n").trimEnd()}\n`;
}

/**
 * Read a board as `loopWrite` or `puzzlelab hint` wrote it. Throw an Error at the first fault.
 * @param {Puzzle} puzzle
 * @param {string} text
 */
function loopRead(puzzle, text) {
  const lines = loopFilledLines(text);
  const headingAt = lines.findIndex(loopIsHeading);
  if (headingAt < 0) {
    throw new Error("no board found; expected one with numbered columns, as Copy gives it");
  }
  const [heading, ...rest] = lines.slice(headingAt);
  lines.slice(0, headingAt).forEach(loopRequireRemark);
  const columns = heading.text.trim().split(/ +/).length;
  if (columns !== puzzle.columns) {
    throw loopError(heading, 0, `${columns} columns, but this puzzle has ${puzzle.columns}`);
  }

  const marks = noMarks();
  let margin = "";
  for (let row = 0; row < puzzle.rows; row++) {
    const isBetweenRows = row > 0 && rest.length > 0 && !/^\s*\d/.test(rest[0].text);
    const between = isBetweenRows ? rest.shift() : undefined;
    const line = rest.shift();
    if (!line) {
      throw new Error(`the text ends before row ${row + 1}; this puzzle has ${puzzle.rows} rows`);
    }
    if (row === 0) {
      margin = `${line.text.slice(0, line.text.search(/\S/))}  `;
    }
    if (between) {
      loopRequireFrame(puzzle, between, margin, "");
      loopReadBetween(puzzle, marks, between, margin.length, row - 1);
    }
    loopRequireFrame(puzzle, line, margin, String(row + 1));
    loopReadRow(puzzle, marks, line, margin.length, row);
  }
  rest.forEach(loopRequireRemark);
  return marks;
}

/**
 * Split a text into its lines that are not empty, and undo what mail programs do to blanks.
 * @param {string} text
 * @returns {LoopLine[]}
 */
function loopFilledLines(text) {
  const plain = text.replace(/[\u200b\ufeff]/g, "").replace(/\p{Space_Separator}/gu, " ");
  return plain
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, text: line.trimEnd() }))
    .filter((line) => line.text !== "");
}

/**
 * Tell whether a line numbers the columns.
 * @param {LoopLine} line
 */
function loopIsHeading(line) {
  const numbers = line.text.trim().split(/ +/);
  const countsUp = numbers.every((number, index) => number === String(index + 1));
  return countsUp && line.text.trim().startsWith("1   2");
}

/**
 * @param {LoopLine} line
 * @param {number} index Of the character at fault.
 * @param {string} cause
 */
function loopError(line, index, cause) {
  return new Error(`line ${line.number}, column ${index + 1}: ${cause}`);
}

/**
 * Refuse a line outside the board, unless it is a sentence, a comment, a fence or a supposition.
 * @param {LoopLine} line
 */
function loopRequireRemark(line) {
  const indent = line.text.search(/\S/);
  if (loopIsHeading(line)) {
    throw loopError(line, indent, "a second board begins here; expected only one");
  }
  // On the board, no two letters touch, unless one is a cross.
  const hasWord = /\p{Letter}{2}/u.test(line.text.replace(/x/gi, " "));
  if (!hasWord && !/^\s*([?#%]|```)/.test(line.text)) {
    throw loopError(line, indent, "this is neither a row of this puzzle nor a remark");
  }
}

/**
 * Return a character of a line, which must be one of those allowed.
 * @param {LoopLine} line
 * @param {number} index
 * @param {string} allowed
 * @param {string} expected The same in words.
 */
function loopTake(line, index, allowed, expected) {
  const found = line.text[index] ?? " ";
  if (!allowed.includes(found)) {
    const spelled = found === " " ? "a blank" : JSON.stringify(found);
    throw loopError(line, index, `found ${spelled}; expected ${expected}`);
  }
  return found;
}

/**
 * Require that a line has the indent of row 1, with its own number, and ends with the board.
 * @param {Puzzle} puzzle
 * @param {LoopLine} line
 * @param {string} margin What stands before the cells of row 1, with a blank for its number.
 * @param {string} number Empty between two rows.
 */
function loopRequireFrame(puzzle, line, margin, number) {
  const label = `${number} `;
  const wanted = margin.slice(0, -label.length) + label;
  const expected = number ? `row ${number}, in line with row 1` : "the indent of row 1";
  for (let index = 0; index < wanted.length; index++) {
    loopTake(line, index, wanted[index], expected);
  }
  const end = margin.length + puzzle.columns * LOOP_CELL_STEP - 1;
  for (let index = end; index < line.text.length; index++) {
    loopTake(line, index, " ", `nothing beyond the ${puzzle.columns} columns`);
  }
}

/**
 * Add the mark that a character stands for. A segment that is only supposed stays open.
 * @param {Marks} marks
 * @param {Key} segment
 * @param {string} sign
 */
function loopAddSign(marks, segment, sign) {
  if ("-|*".includes(sign)) {
    marks.chosen.add(segment);
  } else if ("xX".includes(sign)) {
    marks.crossed.add(segment);
  }
}

/**
 * Read a row of cells, and add the segments between them to the marks.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {LoopLine} line
 * @param {number} indent
 * @param {number} row
 */
function loopReadRow(puzzle, marks, line, indent, row) {
  const segmentSigns = Object.keys(LOOP_STROKES_BESIDE).join("");
  const midway = "a blank, as a segment or an x stands midway between two cells";
  let toLeft = " ";
  for (let column = 0; column < puzzle.columns; column++) {
    const cell = row * puzzle.columns + column;
    const middle = indent + column * LOOP_CELL_STEP + 1;
    const sign = loopCellSign(puzzle, cell);
    loopTake(line, middle, sign, `"${sign}", which this puzzle has at ${loopPlace(puzzle, cell)}`);
    const toRight = loopTake(line, middle + 2, segmentSigns, "-, x or a blank");
    loopAddSign(marks, keyOf(cell, cell + 1), toRight);
    const isInBrackets = line.text[middle - 1] === "[" && line.text[middle + 1] === "]";
    if (!isInBrackets) {
      loopTake(line, middle - 1, ` ${LOOP_STROKES_BESIDE[toLeft]}`, midway);
      loopTake(line, middle + 1, ` ${LOOP_STROKES_BESIDE[toRight]}${LOOP_PLACE_LETTERS}`, midway);
    }
    toLeft = toRight;
  }
}

/**
 * Read the line under a row, and add its segments to the marks.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {LoopLine} line
 * @param {number} indent
 * @param {number} row
 */
function loopReadBetween(puzzle, marks, line, indent, row) {
  const underNoCell = "a blank, as this place is under no cell";
  for (let column = 0; column < puzzle.columns; column++) {
    const cell = row * puzzle.columns + column;
    const middle = indent + column * LOOP_CELL_STEP + 1;
    loopTake(line, middle - 1, " ", underNoCell);
    const sign = loopTake(line, middle, " |*:xX", "|, x or a blank");
    loopAddSign(marks, keyOf(cell, cell + puzzle.columns), sign);
    loopTake(line, middle + 1, " ", underNoCell);
    loopTake(line, middle + 2, " #", underNoCell);
  }
}
