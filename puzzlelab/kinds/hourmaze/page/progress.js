// An Hour Maze's progress as text: the board that `puzzlelab hint` prints, or plain rows of hours.
// docs/formats.md has the grammar. This never touches the document.
//
//   pencil marks at row 1, column 3: 1 3     above the board; to `hint`, a remark that it keeps
//   ruled out at row 1, column 3: 7 12       below the board

/**
 * @typedef {object} MazeLine A line of the text that is not blank.
 * @property {number} number From 1.
 * @property {string} text
 */

const MAZE_HOUR_WORD = /^(1[012]|[1-9A-C])$/i;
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
 * Return where a line's first character stands.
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
    const place = mazePlace(puzzle, cell);
    throw mazeFault(line, index, `the ${hour} at ${place} changes the clue ${puzzle.clues[cell]}`);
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
