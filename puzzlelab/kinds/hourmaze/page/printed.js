// Writes and reads the board that `puzzlelab hint` prints. A cell has three characters, and one
// more stands between two cells. progress.js handles the lines around the board.
//
//        1   2   3   4
//     1  1   2   . | 12
//       ---
//     2  .   . | .   11

const MAZE_CELL_WIDTH = 3;
const MAZE_CELL_STEP = MAZE_CELL_WIDTH + 1;
// A blank, or a letter by which a hint names a place.
const MAZE_LETTER = "[ PQRSTUVYZDEFGHJKLMNpqrstuvyzdefghjkmn]";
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
  const stray = /[^ ]/u.exec(line.text.slice(start, end));
  if (stray) {
    const [character] = stray;
    const name = character === "\t" ? "a tab" : character;
    throw mazeFault(line, start + stray.index, `${name} ${cause}`);
  }
}
