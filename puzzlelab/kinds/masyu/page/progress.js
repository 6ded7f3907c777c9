// A Masyu's progress as text: the board that `puzzlelab hint` prints, or the course's solution.
// docs/formats.md has the grammar. This never touches the document.
//
//        1   2   3      A cell is three characters, with its circle or dot in the middle.
//     1  1---. x .      A segment is the character midway between two cells.
//        |
//     2  .   0   .

const LOOP_MARK_LETTERS = /x/gi;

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

/** @type {Kind["write"]} */
function loopWrite(puzzle, marks) {
  const signsAcross = { line: "-", cross: "x", open: " " };
  const signsDown = { line: " | ", cross: " x ", open: "   " };
  /** @param {number} cell */
  const strokeAfter = (cell) => (marks.chosen.has(keyOf(cell, cell + 1)) ? "-" : " ");
  return printBoard(puzzle, {
    cell: (cell) => strokeAfter(cell - 1) + loopCellSign(puzzle, cell) + strokeAfter(cell),
    beside: (cell) => signsAcross[loopStateOf(marks, keyOf(cell, cell + 1))],
    under: (cell) => signsDown[loopStateOf(marks, keyOf(cell, cell + puzzle.columns))],
  });
}

/** @type {Kind["read"]} */
function loopRead(puzzle, lines) {
  const board = findPrintedBoard(puzzle, lines);
  if (!board) {
    return loopReadSolution(puzzle, lines);
  }
  const marks = newMarks();
  const signsAcross = Object.keys(LOOP_STROKES_BESIDE).join("");
  for (const [cell, written] of board.beside) {
    written.require(signsAcross, "is no segment; expected -, x or a blank");
    loopAddSign(marks, keyOf(cell, cell + 1), written.text);
  }
  for (const [cell, written] of board.under) {
    written.part(0, 1).require(" ", "stands under no cell");
    written.part(1, 1).require(" |*:xX", "is no segment; expected |, x or a blank");
    written.part(2, 1).require(" ", "stands under no cell");
    loopAddSign(marks, keyOf(cell, cell + puzzle.columns), written.text[1]);
  }
  for (const cell of board.cells.keys()) {
    loopRequireCell(puzzle, board, cell);
  }
  for (const line of [...board.before, ...board.after]) {
    requireRemark(line, LOOP_MARK_LETTERS);
  }
  return marks;
}

/**
 * Read the course's drawing: rows such as "1-. 0x.", and between them lines such as "|   |".
 * @param {Puzzle} puzzle
 * @param {TextLine[]} lines
 */
function loopReadSolution(puzzle, lines) {
  const drawn = lines.filter((line) => !isRemark(line, LOOP_MARK_LETTERS));
  const rows = drawn.filter((line) => /[.01]/.test(line.text));
  if (rows.length !== puzzle.rows) {
    const expected = `one as Copy gives it, or a solution with ${puzzle.rows} rows of points`;
    throw new Error(`no board found; expected ${expected}`);
  }
  const marks = newMarks();
  const margin = rows[0].indent;
  for (const [index, line] of drawn.entries()) {
    const isRow = rows.includes(line);
    const row = rows.indexOf(isRow ? line : drawn[index - 1]);
    if (!isRow && (row === -1 || row === puzzle.rows - 1)) {
      throw line.error(line.indent, "this does not stand between two rows of points");
    }
    line.part(0, margin).require(" \t", "is out of line with row 1");
    line.part(margin + 2 * puzzle.columns - 1).require(" ", "stands beyond the last column");
    for (let column = 0; column < puzzle.columns; column++) {
      const cell = row * puzzle.columns + column;
      const here = line.part(margin + 2 * column, 1);
      const next = line.part(margin + 2 * column + 1, 1);
      if (isRow) {
        loopRequireSign(puzzle, cell, here);
        next.require(" -xX", "is no segment; expected -, x or a blank");
        loopAddSign(marks, keyOf(cell, cell + 1), next.text);
      } else {
        here.require(" |xX", "is no segment; expected |, x or a blank");
        next.require(" ", "stands under no point");
        loopAddSign(marks, keyOf(cell, cell + puzzle.columns), here.text);
      }
    }
  }
  return marks;
}

/**
 * Require the puzzle's own circle or dot, so that another puzzle's text is refused.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {TextLine} written
 */
function loopRequireSign(puzzle, cell, written) {
  const sign = loopCellSign(puzzle, cell);
  written.require(sign, `is not the ${sign} that this puzzle has at ${placeInWords(puzzle, cell)}`);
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
 * Check a printed cell. Next to its circle or dot may stand a label, or part of a segment.
 * @param {Puzzle} puzzle
 * @param {PrintedBoard} board
 * @param {number} cell
 */
function loopRequireCell(puzzle, board, cell) {
  const written = board.cells[cell];
  loopRequireSign(puzzle, cell, written.part(1, 1));
  if (written.text === `[${loopCellSign(puzzle, cell)}]`) {
    return;
  }
  const toLeft = LOOP_STROKES_BESIDE[board.beside.get(cell - 1)?.text ?? " "];
  const toRight = LOOP_STROKES_BESIDE[board.beside.get(cell)?.text ?? " "];
  const cause = "is out of place; a segment or an x stands midway between two cells";
  written.part(0, 1).require(` ${toLeft}`, cause);
  written.part(2, 1).require(` ${toRight}${PLACE_LETTERS}`, cause);
}
