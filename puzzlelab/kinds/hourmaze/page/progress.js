// An Hour Maze's progress as text: the board that `puzzlelab hint` prints, or plain rows of hours.
// docs/formats.md has the grammar. This never touches the document.
//
//   pencil marks at row 1, column 3: 1 3     to `hint`, a remark that it keeps
//
//        1   2   3   4
//     1  1   2   . | 12
//       ---
//     2  .   . | .   11
//
//   ruled out at row 1, column 3: 7 12

const MAZE_MARK_LETTERS = /[abcx]/gi;
const MAZE_HOUR_WORD = /^(1[012]|[1-9A-C])$/i;
const MAZE_NOTES = /^\s*(ruled out|pencil marks) at row (\d+), column (\d+):(.+)$/i;
const MAZE_LIKE_NOTES = /^\s*(ruled out|pencil marks) at/i;
const MAZE_LIKE_NOTES_BELOW = /ruled out at.*:|column\s*\d+:/i;
const MAZE_CANDIDATES = /^\s*(candidates\b.*|row \d+ [-\dA-C, ]+)$/;
const MAZE_LETTER = `[ ${PLACE_LETTERS}]`; // or a blank
const MAZE_CELLS_WITH_HOUR = [
  new RegExp(`^[ *]([1-9A-Ca-c])${MAZE_LETTER}$`), // " 7 ", "*7P"
  /^\[([1-9A-Ca-c])\]$/, // "[7]"
  /^[ *](1[012])$/, // " 12", "*12"
  new RegExp(`^(1[012])${MAZE_LETTER}$`), // "12P"
];
const MAZE_CELLS_WITHOUT_HOUR = [
  new RegExp(`^ [xX.]${MAZE_LETTER}$`), // " . ", " .P"
  /^\[[xX.]\]$/, // "[.]"
  new RegExp(`^\\?([1-9A-Ca-c]${MAZE_LETTER}|1[012])$`), // "?7 ", "?12": only supposed
];

// Writing ----------------------------------------------------------------------------------------

/** @type {Kind["write"]} */
function mazeWrite(puzzle, marks) {
  const hours = mazeHours(puzzle, marks);
  const walls = new Set(puzzle.walls);
  const board = printBoard(puzzle, {
    cell: (cell) => ` ${hours.get(cell) ?? "."}`.padEnd(PRINTED_CELL),
    beside: (cell) => (walls.has(keyOf(cell, cell + 1)) ? "|" : " "),
    under: (cell) => (walls.has(keyOf(cell, cell + puzzle.columns)) ? "---" : "   "),
  });
  const pencil = mazeNoteLines(puzzle, marks.pencil, "pencil marks");
  const crossed = mazeNoteLines(puzzle, marks.crossed, "ruled out");
  return [pencil, board, crossed].filter((paragraph) => paragraph !== "").join("\n");
}

/**
 * Write a line for each cell that has marks in a layer.
 * @param {Puzzle} puzzle
 * @param {Set<Key>} layer
 * @param {string} label
 */
function mazeNoteLines(puzzle, layer, label) {
  let lines = "";
  for (let cell = 0; cell < puzzle.columns * puzzle.rows; cell++) {
    const hours = mazeHoursIn(layer, cell);
    if (hours.length > 0) {
      lines += `${label} at ${placeInWords(puzzle, cell)}: ${hours.join(" ")}\n`;
    }
  }
  return lines;
}

// Reading ----------------------------------------------------------------------------------------

/** @type {Kind["read"]} */
function mazeRead(puzzle, lines) {
  const marks = newMarks();
  const board = findPrintedBoard(puzzle, lines);
  if (!board) {
    mazeReadRows(puzzle, marks, lines);
    return marks;
  }
  for (const [cell, written] of board.cells.entries()) {
    mazeReadCell(puzzle, marks, cell, written);
  }
  const walls = new Set(puzzle.walls);
  for (const [cell, written] of board.beside) {
    mazeRequireWall(written, "|", walls.has(keyOf(cell, cell + 1)));
  }
  for (const [cell, written] of board.under) {
    mazeRequireWall(written, "---", walls.has(keyOf(cell, cell + puzzle.columns)));
  }
  for (const line of [...board.before, ...board.after]) {
    // Above the board stands a hint's sentence, which may look a little like notes.
    const isMistyped = board.after.includes(line) && MAZE_LIKE_NOTES_BELOW.test(line.text);
    if (MAZE_LIKE_NOTES.test(line.text) || (isMistyped && !COMMENT.test(line.text))) {
      mazeReadNotes(puzzle, marks, line);
    } else if (!MAZE_CANDIDATES.test(line.text)) {
      requireRemark(line, MAZE_MARK_LETTERS);
    }
  }
  return marks;
}

/**
 * Read the three characters of a cell on the printed board.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {number} cell
 * @param {TextLine} written
 */
function mazeReadCell(puzzle, marks, cell, written) {
  const found = MAZE_CELLS_WITH_HOUR.map((form) => form.exec(written.text)).find(Boolean);
  if (found) {
    const [, hour] = found;
    mazeTakeHour(puzzle, marks, cell, mazeHourOf(hour), written);
  } else if (!MAZE_CELLS_WITHOUT_HOUR.some((form) => form.test(written.text))) {
    const expected = "an hour or a dot under the column's number, as in ' 7 ', ' 12' or ' . '";
    throw written.error(0, `'${written.text}' is no cell; expected ${expected}`);
  }
}

/**
 * Require what the maze has in a place, so that another maze's progress is refused.
 * @param {TextLine} written
 * @param {string} wall
 * @param {boolean} isInMaze
 */
function mazeRequireWall(written, wall, isInMaze) {
  if (!isInMaze) {
    written.require(" ", "stands where the maze has no wall");
  } else if (written.text !== wall) {
    throw written.error(0, `the maze has a wall here; expected ${wall}`);
  }
}

/**
 * Read "7", "12" or "C".
 * @param {string} word
 */
function mazeHourOf(word) {
  return word.length === 1 ? parseInt(word, 16) : Number(word);
}

/**
 * Put an hour from the text into its cell, unless it is the cell's clue.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {number} cell
 * @param {number} hour
 * @param {TextLine} written Where the hour stands.
 */
function mazeTakeHour(puzzle, marks, cell, hour, written) {
  if (!(cell in puzzle.clues)) {
    marks.chosen.add(keyOf(cell, hour));
  } else if (puzzle.clues[cell] !== hour) {
    const place = placeInWords(puzzle, cell);
    throw written.error(0, `the ${hour} at ${place} changes the clue ${puzzle.clues[cell]}`);
  }
}

/**
 * Read rows such as 123CBC, with x or . for an empty cell. One line may hold all of them.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {TextLine[]} lines
 */
function mazeReadRows(puzzle, marks, lines) {
  const size = puzzle.columns * puzzle.rows;
  const notes = lines.filter((line) => MAZE_LIKE_NOTES.test(line.text));
  const rows = lines.filter((line) => !isRemark(line, MAZE_MARK_LETTERS));
  if (rows.length === 0) {
    throw new Error("no hours found; expected the board that hint prints, or rows such as 123CBC");
  }
  let cell = 0;
  for (const line of rows) {
    line.require("123456789ABCabcXx. \t", "is no hour; expected 1 to 9, A, B, C, or x if empty");
    const written = [...line.text.matchAll(/\S/g)];
    const isFlattened = rows.length === 1 && written.length === size;
    if (written.length !== puzzle.columns && !isFlattened) {
      const cause = `expected a row of ${puzzle.columns} cells, and found ${written.length}`;
      throw line.error(0, cause);
    }
    if (cell === size) {
      throw line.error(0, `the maze ends with row ${puzzle.rows}, above this line`);
    }
    for (const found of written) {
      const [mark] = found;
      if (MAZE_HOUR_WORD.test(mark)) {
        mazeTakeHour(puzzle, marks, cell, mazeHourOf(mark), line.part(found.index));
      }
      cell += 1;
    }
  }
  if (cell < size) {
    const cause = `expected ${puzzle.rows} rows, and found ${rows.length}`;
    throw rows[rows.length - 1].error(0, cause);
  }
  for (const line of notes) {
    mazeReadNotes(puzzle, marks, line);
  }
}

/**
 * Read a line such as "ruled out at row 1, column 2: 3 7", or the like for pencil marks.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {TextLine} line
 */
function mazeReadNotes(puzzle, marks, line) {
  const found = MAZE_NOTES.exec(line.text);
  if (!found) {
    throw line.error(line.indent, "expected: ruled out at row R, column C: and then hours");
  }
  const [, label, rowNumber, columnNumber, listed] = found;
  const cell = cellAt(puzzle, { x: Number(columnNumber) - 1, y: Number(rowNumber) - 1 });
  if (cell === null) {
    throw line.error(line.indent, `the maze has no row ${rowNumber}, column ${columnNumber}`);
  }
  const layer = label.toLowerCase() === "ruled out" ? "crossed" : "pencil";
  for (const match of listed.matchAll(/[^\s,]+/g)) {
    const [word] = match;
    const start = line.text.length - listed.length + match.index;
    if (!MAZE_HOUR_WORD.test(word)) {
      throw line.error(start, `${word} is no hour; expected 1 to 12`);
    }
    const hour = mazeHourOf(word);
    if (layer === "crossed" && mazeHourAt(puzzle, marks, cell) === hour) {
      throw line.error(start, `${hour} is ruled out here, but the cell holds it`);
    }
    if (!(cell in puzzle.clues)) {
      marks[layer].add(keyOf(cell, hour));
    }
  }
}
