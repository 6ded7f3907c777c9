// The rules of Hour Maze. A pair is a cell and an hour. This never touches the document.

const MAZE_HOURS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MAZE_EQUAL_USE = 1; // the rules, by their numbers in the assignment
const MAZE_CONSECUTIVE = 2;

/**
 * Return how often each hour must be used.
 * @param {Puzzle} puzzle
 */
function mazeQuota(puzzle) {
  return (puzzle.columns * puzzle.rows) / MAZE_HOURS.length;
}

/**
 * Return the hour of each cell that has one, given or written.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @returns {Map<number, number>}
 */
function mazeHours(puzzle, marks) {
  const hours = new Map([...marks.chosen].map(pairOf));
  for (const [cell, hour] of Object.entries(puzzle.clues)) {
    hours.set(Number(cell), hour);
  }
  return hours;
}

/**
 * Return the hours that one layer of marks has in a cell.
 * @param {Set<Key>} layer
 * @param {number} cell
 */
function mazeHoursIn(layer, cell) {
  return MAZE_HOURS.filter((hour) => layer.has(keyOf(cell, hour)));
}

/**
 * Return the hour that is given or written in a cell, if any.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {number} cell
 * @returns {number | undefined}
 */
function mazeHourAt(puzzle, marks, cell) {
  return puzzle.clues[cell] ?? mazeHoursIn(marks.chosen, cell).at(0);
}

/**
 * Return the cells that hold an hour, in order.
 * @param {Map<number, number>} hours
 * @param {number} hour
 */
function mazeCellsWith(hours, hour) {
  const cells = [...hours.keys()].filter((cell) => hours.get(cell) === hour);
  return cells.sort((one, other) => one - other);
}

/**
 * Return every two adjacent cells that have no wall between them.
 * @param {Puzzle} puzzle
 */
function mazePassages(puzzle) {
  const size = puzzle.columns * puzzle.rows;
  const walls = new Set(puzzle.walls);
  /** @type {[number, number][]} */
  const passages = [];
  for (let cell = 0; cell < size; cell++) {
    const right = cell + 1;
    const below = cell + puzzle.columns;
    if (right % puzzle.columns !== 0 && !walls.has(keyOf(cell, right))) {
      passages.push([cell, right]);
    }
    if (below < size && !walls.has(keyOf(cell, below))) {
      passages.push([cell, below]);
    }
  }
  return passages;
}

/**
 * Rule 1: each hour is used equally often. Too few uses are a fault only once the maze is full.
 * @param {Puzzle} puzzle
 * @param {Map<number, number>} hours
 * @returns {Broken[]}
 */
function mazeUnequalUses(puzzle, hours) {
  const quota = mazeQuota(puzzle);
  const isFull = hours.size === puzzle.columns * puzzle.rows;
  const found = [];
  for (const hour of MAZE_HOURS) {
    const cells = mazeCellsWith(hours, hour);
    const isOver = cells.length > quota;
    if (isOver || (isFull && cells.length < quota)) {
      const times = cells.length === 1 ? "1 time" : `${cells.length} times`;
      const message = `Equal use: hour ${hour} is used ${times}, not ${quota}`;
      found.push({ rule: MAZE_EQUAL_USE, message, cells: isOver ? cells : [] });
    }
  }
  return found;
}

/**
 * @param {number} hour
 * @param {number} other
 */
function mazeAreConsecutive(hour, other) {
  const gap = Math.abs(hour - other);
  return gap === 1 || gap === MAZE_HOURS.length - 1;
}

/**
 * Rule 2: connected cells hold consecutive hours, and 12 and 1 are consecutive.
 * @param {Puzzle} puzzle
 * @param {Map<number, number>} hours
 * @returns {Broken[]}
 */
function mazeJumps(puzzle, hours) {
  const found = [];
  for (const [one, other] of mazePassages(puzzle)) {
    const here = hours.get(one);
    const there = hours.get(other);
    if (here === undefined || there === undefined) {
      continue;
    }
    if (!mazeAreConsecutive(here, there)) {
      const message =
        `Consecutive hours: the ${here} at ${placeInWords(puzzle, one)} and ` +
        `the ${there} at ${placeInWords(puzzle, other)} are connected but not consecutive`;
      found.push({ rule: MAZE_CONSECUTIVE, message, cells: [one, other] });
    }
  }
  return found;
}

/** @type {Kind["broken"]} */
function mazeBroken(puzzle, marks) {
  const hours = mazeHours(puzzle, marks);
  return [...mazeUnequalUses(puzzle, hours), ...mazeJumps(puzzle, hours)];
}

/** @type {Kind["isComplete"]} */
function mazeIsFull(puzzle, marks) {
  return mazeHours(puzzle, marks).size === puzzle.columns * puzzle.rows;
}

/** @type {Kind["ruledOut"]} */
function mazeRuledOut(puzzle, marks) {
  const hours = mazeHours(puzzle, marks);
  const quota = mazeQuota(puzzle);
  const usedUp = MAZE_HOURS.filter((hour) => mazeCellsWith(hours, hour).length >= quota);
  const passages = mazePassages(puzzle);
  return (key) => {
    const [cell, hour] = pairOf(key);
    if (hours.has(cell)) {
      return hours.get(cell) === hour ? "" : `that cell holds ${hours.get(cell)}`;
    }
    if (usedUp.includes(hour)) {
      return `${hour} is used up`;
    }
    const near = passages.filter((passage) => passage.includes(cell)).flat();
    const beside = near.map((other) => hours.get(other));
    const clash = beside.find((there) => there && !mazeAreConsecutive(hour, there));
    return clash ? `${hour} cannot stand next to the ${clash}` : "";
  };
}

/** @type {NonNullable<Kind["stepAtAGlance"]>} */
function mazeOnlyHourLeft(puzzle, marks) {
  const hours = mazeHours(puzzle, marks);
  const isUsedUp = (/** @type {number} */ hour) => mazeCellsWith(hours, hour).length >= mazeQuota(puzzle);
  const passages = mazePassages(puzzle);
  for (let cell = 0; cell < puzzle.columns * puzzle.rows; cell++) {
    const near = passages.filter((passage) => passage.includes(cell)).flat();
    const beside = [...hours].filter(([other]) => near.includes(other));
    const fitting = MAZE_HOURS.filter((hour) => beside.every(([, it]) => mazeAreConsecutive(hour, it)));
    const left = fitting.filter((hour) => !isUsedUp(hour));
    if (hours.has(cell) || beside.length === 0 || left.length !== 1) {
      continue;
    }
    const named = beside.map(([other, hour], index) => ({ other, hour, letter: "QRST"[index] }));
    const neighbours = named.map(({ hour, letter }) => `the ${hour} at ${letter}`).join(" and ");
    const spent = fitting.filter(isUsedUp).map((hour) => `, and ${hour} is used up`);
    return {
      technique: "Last candidate",
      idea: "Once its other hours are ruled out, a cell has one left.",
      text: `P is next to ${neighbours}${spent.join("")}, so P is ${left[0]}.`,
      needs: beside.filter(([other]) => !(other in puzzle.clues)).map((pair) => keyOf(...pair)),
      gives: [keyOf(cell, left[0])],
      letters: { P: cell, ...Object.fromEntries(named.map(({ letter, other }) => [letter, other])) },
      clues: beside.map(([other]) => other).filter((other) => other in puzzle.clues),
    };
  }
  return undefined;
}

/** @type {Kind["cellsOf"]} */
function mazeCellsOf(key) {
  const [cell] = pairOf(key);
  return [cell];
}

/**
 * Return the edits that take one layer's marks off a cell.
 * @param {Marks} marks
 * @param {keyof Marks} layer
 * @param {number} cell
 * @returns {Edit[]}
 */
function mazeClearing(marks, layer, cell) {
  const keys = mazeHoursIn(marks[layer], cell).map((hour) => keyOf(cell, hour));
  return keys.map((key) => ({ layer, key, on: false }));
}

/**
 * Pencil marks stay under a written hour, so that erasing it brings them back.
 * @type {Kind["editsFor"]}
 */
function mazeEditsFor(puzzle, marks, key, holds) {
  const [cell] = pairOf(key);
  if (cell in puzzle.clues) {
    return [];
  }
  if (holds) {
    const replaced = mazeClearing(marks, "chosen", cell).filter((edit) => edit.key !== key);
    return [...replaced, { layer: "crossed", key, on: false }, { layer: "chosen", key, on: true }];
  }
  return [
    { layer: "chosen", key, on: false },
    { layer: "pencil", key, on: false },
    { layer: "crossed", key, on: true },
  ];
}

/**
 * Return the edits that put a mark on, or take it off if it is there.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {keyof Marks} layer
 * @param {Key} key
 * @returns {Edit[]}
 */
function mazeToggling(puzzle, marks, layer, key) {
  if (marks[layer].has(key)) {
    return [{ layer, key, on: false }];
  }
  if (layer === "pencil") {
    return [
      { layer: "crossed", key, on: false },
      { layer: "pencil", key, on: true },
    ];
  }
  return mazeEditsFor(puzzle, marks, key, layer === "chosen");
}
