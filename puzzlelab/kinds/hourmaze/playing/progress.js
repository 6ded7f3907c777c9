// An Hour Maze's progress as text: the board that `puzzlelab hint` prints, or plain rows of hours.
// docs/formats.md has the grammar. This never touches the document.
//
//   pencil marks at row 1, column 3: 1 3     to `hint` this is a remark, which it keeps
//
//        1   2   3
//     1  1   2   . |  and so on: three characters for a cell, and one between two cells
//       ---
//
//   ruled out at row 1, column 3: 7 12

/**
 * @typedef {object} MazeLine A line of the text that is not blank.
 * @property {number} number From 1.
 * @property {string} text
 */

const MAZE_CELL_WIDTH = 3;
const MAZE_CELL_STEP = MAZE_CELL_WIDTH + 1;
const MAZE_HOUR_WORD = /^(1[012]|[1-9A-C])$/i;
const MAZE_LETTER = "[ PQRSTUVYZDEFGHJKLMNpqrstuvyzdefghjkmn]"; // a blank, or a hint's name of a place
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
const MAZE_NOTES = /^\s*(ruled out|pencil marks) at row (\d+), column (\d+):(.+)$/i;
const MAZE_LIKE_NOTES = /^\s*(ruled out|pencil marks) at/i;
const MAZE_LIKE_NOTES_BELOW = /ruled out at.*:|column\s*\d+:/i;
const MAZE_CANDIDATES = /^\s*(candidates\b.*|row \d+ [-\dA-C, ]+)$/;
const MAZE_COMMENT = /^\s*(%|#|\/\/|;|```|~~~)/;
const MAZE_RULER = /^\s*(-{3,}|={3,}|_{3,}|\*{3,})$/;

// Writing ----------------------------------------------------------------------------------------

/** @type {Rules["write"]} */
function mazeWrite(puzzle, marks) {
  const parts = [
    mazeNoteLines(puzzle, marks.pencil, "pencil marks"),
    mazeBoardLines(puzzle, marks),
    mazeNoteLines(puzzle, marks.crossed, "ruled out"),
  ];
  const paragraphs = parts.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${paragraphs.join("\n\n")}\n`;
}

/**
 * Write a line for each cell that has marks in a layer.
 * @param {Puzzle} puzzle
 * @param {Set<Key>} layer
 * @param {string} label
 */
function mazeNoteLines(puzzle, layer, label) {
  const lines = [];
  for (let cell = 0; cell < puzzle.columns * puzzle.rows; cell++) {
    const hours = mazeHoursIn(layer, cell);
    if (hours.length > 0) {
      lines.push(`${label} at ${mazePlace(puzzle, cell)}: ${hours.join(" ")}`);
    }
  }
  return lines;
}

/**
 * Write the board as `hint` prints it.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 */
function mazeBoardLines(puzzle, marks) {
  const hours = mazeHours(puzzle, marks);
  const walls = new Set(puzzle.walls);
  const margin = " ".repeat(MAZE_CELL_STEP);
  let heading = margin;
  for (let column = 1; column <= puzzle.columns; column++) {
    heading += ` ${column}`.padEnd(MAZE_CELL_STEP);
  }
  const lines = [heading];
  for (let row = 0; row < puzzle.rows; row++) {
    let line = `${String(row + 1).padStart(MAZE_CELL_WIDTH)} `;
    let below = margin;
    for (let column = 0; column < puzzle.columns; column++) {
      const cell = row * puzzle.columns + column;
      const isLast = column === puzzle.columns - 1;
      line += ` ${hours.get(cell) ?? "."}`.padEnd(MAZE_CELL_WIDTH);
      line += !isLast && walls.has(keyOf(cell, cell + 1)) ? "|" : " ";
      below += walls.has(keyOf(cell, cell + puzzle.columns)) ? "--- " : "    ";
    }
    lines.push(line);
    if (row < puzzle.rows - 1) {
      lines.push(below);
    }
  }
  return lines.map((line) => line.trimEnd());
}

// Reading ----------------------------------------------------------------------------------------

/** @type {Rules["read"]} */
function mazeRead(puzzle, text) {
  // Mail and word processors add blanks that do not break, and characters without any width.
  const plain = text.replace(/[\u00a0\u2007\u202f]/g, " ").replace(/[\u200b\ufeff]/g, "");
  const lines = plain
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, text: line.trimEnd() }))
    .filter((line) => line.text !== "");
  const marks = noMarks();
  const start = lines.findIndex((line, index) => mazeBeginsBoard(line, lines[index + 1]));
  if (start === -1) {
    mazeReadRows(puzzle, marks, lines);
    return marks;
  }
  const below = mazeReadBoard(puzzle, marks, lines.slice(start));
  for (const line of lines.slice(0, start)) {
    const isSupposition = line.text.trimStart().startsWith("?");
    if (!isSupposition) {
      mazeReadBeside(puzzle, marks, line, MAZE_LIKE_NOTES.test(line.text));
    }
  }
  for (const line of below) {
    const isLikeNotes = MAZE_LIKE_NOTES.test(line.text) || MAZE_LIKE_NOTES_BELOW.test(line.text);
    mazeReadBeside(puzzle, marks, line, isLikeNotes && !MAZE_COMMENT.test(line.text));
  }
  return marks;
}

/**
 * Make an error that names its place in the text.
 * @param {MazeLine} line
 * @param {number} index From 0.
 * @param {string} cause
 */
function mazeFault(line, index, cause) {
  return new Error(`line ${line.number}, column ${index + 1}: ${cause}`);
}

/**
 * Return where a line's first character stands, or -1 if the text is blank.
 * @param {string} text
 */
function mazeIndent(text) {
  return text.search(/\S/);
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
 * @param {MazeLine} line
 * @param {number} index
 */
function mazeTakeHour(puzzle, marks, cell, hour, line, index) {
  if (!(cell in puzzle.clues)) {
    marks.chosen.add(keyOf(cell, hour));
  } else if (puzzle.clues[cell] !== hour) {
    const cause = `the ${hour} at ${mazePlace(puzzle, cell)} changes the clue ${puzzle.clues[cell]}`;
    throw mazeFault(line, index, cause);
  }
}

/**
 * Tell whether a line is for people. Hours are letters too, so a word needs some other letters.
 * @param {string} text
 */
function mazeIsRemark(text) {
  const hasWord = /\p{L}{2}/u.test(text.replace(/[abcx]/gi, ""));
  return hasWord || MAZE_COMMENT.test(text) || MAZE_RULER.test(text);
}

/**
 * Read rows such as 123CBC, with x or . for an empty cell. One line may hold all of them.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {MazeLine[]} lines
 */
function mazeReadRows(puzzle, marks, lines) {
  const size = puzzle.columns * puzzle.rows;
  const notes = lines.filter((line) => MAZE_LIKE_NOTES.test(line.text));
  const rows = lines.filter((line) => !mazeIsRemark(line.text));
  if (rows.length === 0) {
    throw new Error("no hours found; expected the board that hint prints, or rows such as 123CBC");
  }
  let cell = 0;
  for (const line of rows) {
    const stray = /[^1-9A-Cx.\s]/iu.exec(line.text);
    if (stray) {
      const cause = `${stray[0]} is no hour; expected 1 to 9, A, B, C, or x if empty`;
      throw mazeFault(line, stray.index, cause);
    }
    const written = [...line.text.matchAll(/\S/g)];
    const isFlattened = rows.length === 1 && written.length === size;
    if (written.length !== puzzle.columns && !isFlattened) {
      const cause = `expected a row of ${puzzle.columns} cells, and found ${written.length}`;
      throw mazeFault(line, 0, cause);
    }
    if (cell === size) {
      throw mazeFault(line, 0, `the maze ends with row ${puzzle.rows}, above this line`);
    }
    for (const found of written) {
      const [mark] = found;
      if (MAZE_HOUR_WORD.test(mark)) {
        mazeTakeHour(puzzle, marks, cell, mazeHourOf(mark), line, found.index);
      }
      cell += 1;
    }
  }
  if (cell < size) {
    const cause = `expected ${puzzle.rows} rows, and found ${rows.length}`;
    throw mazeFault(rows[rows.length - 1], 0, cause);
  }
  for (const line of notes) {
    mazeReadNotes(puzzle, marks, line);
  }
}

/**
 * Tell whether a line numbers the columns from 1, with row 1 below it.
 * @param {MazeLine} heading
 * @param {MazeLine | undefined} row
 */
function mazeBeginsBoard(heading, row) {
  if (row === undefined || !/^\s*1 [ [*?1]\S/.test(row.text)) {
    return false;
  }
  const numbers = heading.text.trim().split(/ +/);
  return numbers.every((number, index) => number === String(index + 1));
}

/**
 * Read the board that `hint` prints, and return the lines below it.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {MazeLine[]} lines From the numbers of the columns on.
 */
function mazeReadBoard(puzzle, marks, lines) {
  const [heading, ...rest] = lines;
  const columns = heading.text.trim().split(/ +/).length;
  if (columns !== puzzle.columns) {
    throw mazeFault(heading, 0, `expected ${puzzle.columns} columns, and found ${columns}`);
  }
  const walls = new Set(puzzle.walls);
  const margin = mazeIndent(rest[0].text) + "1 ".length;
  let last = heading;
  for (let row = 0; row < puzzle.rows; row++) {
    const label = `${row + 1} `;
    // A line of no walls is blank, and may have been lost.
    let between = { number: last.number + 1, text: "" };
    if (rest.length > 0 && !/^\s*\d/.test(rest[0].text)) {
      between = rest[0];
      rest.shift();
    }
    const line = rest.shift();
    if (line === undefined || !line.text.trimStart().startsWith(label)) {
      throw mazeFault(line ?? last, 0, `row ${row + 1} of ${puzzle.rows} is missing`);
    }
    if (mazeIndent(line.text) + label.length !== margin) {
      throw mazeFault(line, mazeIndent(line.text), "the row's number is out of line with row 1");
    }
    if (row > 0) {
      mazeRequireWallsAbove(puzzle, walls, row, between, margin);
    }
    mazeReadRow(puzzle, walls, marks, row, line, margin);
    last = line;
  }
  return rest;
}

/**
 * Read one numbered row of the board.
 * @param {Puzzle} puzzle
 * @param {Set<Key>} walls
 * @param {Marks} marks
 * @param {number} row From 0.
 * @param {MazeLine} line
 * @param {number} margin Where its first cell begins.
 */
function mazeReadRow(puzzle, walls, marks, row, line, margin) {
  const end = margin + puzzle.columns * MAZE_CELL_STEP - 1;
  const text = line.text.padEnd(end);
  for (let column = 0; column < puzzle.columns; column++) {
    const cell = row * puzzle.columns + column;
    const start = margin + column * MAZE_CELL_STEP;
    const written = text.slice(start, start + MAZE_CELL_WIDTH);
    const found = MAZE_CELLS_WITH_HOUR.map((form) => form.exec(written)).find(Boolean);
    if (found) {
      const [, hour] = found;
      mazeTakeHour(puzzle, marks, cell, mazeHourOf(hour), line, start);
    } else if (!MAZE_CELLS_WITHOUT_HOUR.some((form) => form.test(written))) {
      const expected = "an hour or a dot under the column's number, as in ' 7 ', ' 12' or ' . '";
      throw mazeFault(line, start, `'${written}' is no cell; expected ${expected}`);
    }
    if (column < puzzle.columns - 1) {
      mazeRequireWall(line, start + MAZE_CELL_WIDTH, "|", walls.has(keyOf(cell, cell + 1)));
    }
  }
  mazeRequireBlank(line, end, line.text.length, "stands beyond the last column");
}

/**
 * Require the maze's own walls in the line above a row.
 * @param {Puzzle} puzzle
 * @param {Set<Key>} walls
 * @param {number} row From 0.
 * @param {MazeLine} line
 * @param {number} margin
 */
function mazeRequireWallsAbove(puzzle, walls, row, line, margin) {
  mazeRequireBlank(line, 0, margin, "stands under no column");
  for (let column = 0; column < puzzle.columns; column++) {
    const cell = row * puzzle.columns + column;
    const start = margin + column * MAZE_CELL_STEP;
    const corner = start + MAZE_CELL_WIDTH;
    mazeRequireWall(line, start, "---", walls.has(keyOf(cell - puzzle.columns, cell)));
    mazeRequireBlank(line, corner, corner + 1, "stands under no column");
  }
  const end = margin + puzzle.columns * MAZE_CELL_STEP;
  mazeRequireBlank(line, end, line.text.length, "stands beyond the last column");
}

/**
 * Require what the maze has in a place, so that another maze's progress is refused.
 * @param {MazeLine} line
 * @param {number} start
 * @param {string} wall
 * @param {boolean} isInMaze
 */
function mazeRequireWall(line, start, wall, isInMaze) {
  if (!isInMaze) {
    mazeRequireBlank(line, start, start + wall.length, "stands where the maze has no wall");
  } else if (!line.text.startsWith(wall, start)) {
    throw mazeFault(line, start, `the maze has a wall here; expected ${wall}`);
  }
}

/**
 * Refuse any character in a part of a line.
 * @param {MazeLine} line
 * @param {number} start
 * @param {number} end
 * @param {string} cause What is wrong with such a character.
 */
function mazeRequireBlank(line, start, end, cause) {
  const indent = mazeIndent(line.text.slice(start, end));
  if (indent !== -1) {
    throw mazeFault(line, start + indent, `${line.text[start + indent]} ${cause}`);
  }
}

/**
 * Read a line above or below the board. It holds notes, or else must be a remark.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {MazeLine} line
 * @param {boolean} isLikeNotes
 */
function mazeReadBeside(puzzle, marks, line, isLikeNotes) {
  if (isLikeNotes) {
    mazeReadNotes(puzzle, marks, line);
  } else if (/^\s*\d+( {2,}\d+)+$/.test(line.text)) {
    throw mazeFault(line, mazeIndent(line.text), "a second board begins here; expected only one");
  } else if (!mazeIsRemark(line.text) && !MAZE_CANDIDATES.test(line.text)) {
    throw mazeFault(line, mazeIndent(line.text), "this is neither a row of the maze nor a remark");
  }
}

/**
 * Read a line such as "ruled out at row 1, column 2: 3 7", or the like for pencil marks.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {MazeLine} line
 */
function mazeReadNotes(puzzle, marks, line) {
  const indent = mazeIndent(line.text);
  const found = MAZE_NOTES.exec(line.text);
  if (!found) {
    throw mazeFault(line, indent, "expected: ruled out at row R, column C: and then hours");
  }
  const [, label, rowNumber, columnNumber, listed] = found;
  const row = Number(rowNumber) - 1;
  const column = Number(columnNumber) - 1;
  if (row < 0 || row >= puzzle.rows || column < 0 || column >= puzzle.columns) {
    throw mazeFault(line, indent, `the maze has no row ${rowNumber}, column ${columnNumber}`);
  }
  const cell = row * puzzle.columns + column;
  const layer = label.toLowerCase() === "ruled out" ? "crossed" : "pencil";
  for (const match of listed.matchAll(/[^\s,]+/g)) {
    const [word] = match;
    const start = line.text.length - listed.length + match.index;
    if (!MAZE_HOUR_WORD.test(word)) {
      throw mazeFault(line, start, `${word} is no hour; expected 1 to 12`);
    }
    const hour = mazeHourOf(word);
    if (layer === "crossed" && mazeHourAt(puzzle, marks, cell) === hour) {
      throw mazeFault(line, start, `${hour} is ruled out here, but the cell holds it`);
    }
    if (!(cell in puzzle.clues)) {
      marks[layer].add(keyOf(cell, hour));
    }
  }
}
