// The rules of Masyu, numbered as in masyu/board.py. This never touches the document.
//
// A segment joins two adjacent cells. A piece is all the cells that drawn segments connect.

/** @typedef {number[][]} LoopNeighbours For each cell, the cells that segments join it to. */

const LOOP_WHITE = 0;
const LOOP_CIRCLES = ["white circle", "black circle"];

const LOOP_RULES = {
  single: { number: 1, name: "Single loop" },
  everyCircle: { number: 2, name: "Every circle" },
  white: { number: 3, name: "White circle" },
  black: { number: 4, name: "Black circle" },
};

/**
 * Return the segment between two cells, which may come in either order.
 * @param {number} one
 * @param {number} other
 */
function loopSegment(one, other) {
  return keyOf(Math.min(one, other), Math.max(one, other));
}

/**
 * List, for each cell, the cells that these segments join it to.
 * @param {Puzzle} puzzle
 * @param {Set<Key>} segments
 */
function loopNeighbours(puzzle, segments) {
  /** @type {LoopNeighbours} */
  const joined = [];
  for (let cell = 0; cell < puzzle.columns * puzzle.rows; cell++) {
    joined.push([]);
  }
  for (const segment of segments) {
    const [one, other] = pairOf(segment);
    joined[one].push(other);
    joined[other].push(one);
  }
  return joined;
}

/**
 * Find the pieces of line, the longest first. Each begins with its lowest cell.
 * @param {LoopNeighbours} joined
 */
function loopPieces(joined) {
  const isSeen = joined.map(() => false);
  const pieces = [];
  for (let start = 0; start < joined.length; start++) {
    if (isSeen[start] || joined[start].length === 0) {
      continue;
    }
    isSeen[start] = true;
    const piece = [start];
    // The list grows as we go: a breadth-first search.
    for (const cell of piece) {
      for (const other of joined[cell]) {
        if (!isSeen[other]) {
          isSeen[other] = true;
          piece.push(other);
        }
      }
    }
    pieces.push(piece);
  }
  return pieces.sort((one, other) => other.length - one.length);
}

/**
 * Tell whether a piece is a loop.
 * @param {LoopNeighbours} joined
 * @param {number[]} piece
 */
function loopIsClosed(joined, piece) {
  return piece.every((cell) => joined[cell].length === 2);
}

/**
 * Tell whether crosses leave a cell fewer than the two ways that a line through it needs.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {number} cell
 */
function loopIsShutIn(puzzle, marks, cell) {
  let ways = 0;
  for (const direction of Object.values(DIRECTIONS)) {
    const other = nextCell(puzzle, cell, direction);
    if (other !== null && !marks.crossed.has(loopSegment(cell, other))) {
      ways += 1;
    }
  }
  return ways < 2;
}

/**
 * @param {{number: number, name: string}} rule
 * @param {string} fault
 * @param {number[]} cells
 * @returns {Broken}
 */
function loopFault(rule, fault, cells) {
  return { rule: rule.number, message: `${rule.name}: ${fault}.`, cells };
}

/**
 * Rule 1: find where the line branches, crosses itself or cannot go on.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {LoopNeighbours} joined
 */
function loopCheckJoints(puzzle, marks, joined) {
  const broken = [];
  for (const [cell, others] of joined.entries()) {
    let fault = "";
    if (others.length === 4) {
      fault = "crosses itself";
    } else if (others.length === 3) {
      fault = "branches";
    } else if (others.length === 1 && loopIsShutIn(puzzle, marks, cell)) {
      fault = "has a dead end";
    }
    if (fault) {
      const words = `the line ${fault} at ${placeInWords(puzzle, cell)}`;
      broken.push(loopFault(LOOP_RULES.single, words, [cell]));
    }
  }
  return broken;
}

/**
 * Find the closed piece that may be meant for the solution: it passes most of the circles.
 * @param {Puzzle} puzzle
 * @param {LoopNeighbours} joined
 * @param {number[][]} pieces
 */
function loopMainLoop(puzzle, joined, pieces) {
  const circles = Object.keys(puzzle.clues).length;
  return pieces.find((piece) => {
    const passed = piece.filter((cell) => cell in puzzle.clues).length;
    return loopIsClosed(joined, piece) && (passed > circles / 2 || circles === 0);
  });
}

/**
 * Rules 1 and 2: find what the main loop leaves out. Without one, any loop is itself the fault.
 * @param {Puzzle} puzzle
 * @param {LoopNeighbours} joined
 * @param {number[][]} pieces
 * @param {number[] | undefined} main
 */
function loopCheckPieces(puzzle, joined, pieces, main) {
  const broken = [];
  for (const piece of pieces.filter((each) => each !== main)) {
    const place = placeInWords(puzzle, piece[0]);
    if (main) {
      const words = `the loop has closed without the line at ${place}`;
      broken.push(loopFault(LOOP_RULES.single, words, piece));
    } else if (loopIsClosed(joined, piece)) {
      const words = `the loop at ${place} has closed too soon`;
      broken.push(loopFault(LOOP_RULES.everyCircle, words, piece));
    }
  }
  return broken;
}

/**
 * Rules 3 and 4: say what is wrong with the way the line passes a circle, or return "".
 * @param {LoopNeighbours} joined
 * @param {number} circle Its cell.
 * @param {boolean} isWhite
 */
function loopWrongPassage(joined, circle, isWhite) {
  /** @param {number} cell */
  function isStraight(cell) {
    const [before, after] = joined[cell];
    return joined[cell].length === 2 && cell - before === after - cell;
  }

  /** @param {number} cell */
  function turns(cell) {
    return joined[cell].length === 2 && !isStraight(cell);
  }

  if (isWhite) {
    if (turns(circle)) {
      return "turns at";
    }
    if (isStraight(circle) && joined[circle].every(isStraight)) {
      return "turns neither before nor after";
    }
  } else {
    if (isStraight(circle)) {
      return "goes straight through";
    }
    if (joined[circle].some(turns)) {
      return "turns right next to";
    }
  }
  return "";
}

/**
 * Rules 2 to 4: find the circles that are left out for good, or passed in the wrong way.
 * @param {Puzzle} puzzle
 * @param {Marks} marks
 * @param {LoopNeighbours} joined
 * @param {boolean} hasMainLoop
 */
function loopCheckCircles(puzzle, marks, joined, hasMainLoop) {
  const broken = [];
  for (const cell of Object.keys(puzzle.clues).map(Number)) {
    const isWhite = puzzle.clues[cell] === LOOP_WHITE;
    const circle = `the circle at ${placeInWords(puzzle, cell)}`;
    const passage = loopWrongPassage(joined, cell, isWhite);
    const isMissed = joined[cell].length === 0;
    if (isMissed && hasMainLoop) {
      broken.push(loopFault(LOOP_RULES.everyCircle, `the loop misses ${circle}`, [cell]));
    } else if (isMissed && loopIsShutIn(puzzle, marks, cell)) {
      broken.push(loopFault(LOOP_RULES.everyCircle, `crosses shut in ${circle}`, [cell]));
    } else if (passage) {
      const rule = isWhite ? LOOP_RULES.white : LOOP_RULES.black;
      broken.push(loopFault(rule, `the line ${passage} ${circle}`, [cell]));
    }
  }
  return broken;
}

/**
 * List the faults that no further line can mend. An unfinished line is none.
 * @type {Kind["broken"]}
 */
function loopBroken(puzzle, marks) {
  const joined = loopNeighbours(puzzle, marks.chosen);
  const pieces = loopPieces(joined);
  const main = loopMainLoop(puzzle, joined, pieces);
  return [
    ...loopCheckJoints(puzzle, marks, joined),
    ...loopCheckPieces(puzzle, joined, pieces, main),
    ...loopCheckCircles(puzzle, marks, joined, main !== undefined),
  ];
}

/**
 * Tell whether the line is one loop. An empty board has none.
 * @type {Kind["isComplete"]}
 */
function loopIsComplete(puzzle, marks) {
  const joined = loopNeighbours(puzzle, marks.chosen);
  const pieces = loopPieces(joined);
  return pieces.length === 1 && loopIsClosed(joined, pieces[0]);
}

/** @typedef {"line" | "cross" | "open"} LoopState What the player has made of a segment. */

/**
 * @param {Marks} marks
 * @param {Key} segment
 * @returns {LoopState}
 */
function loopStateOf(marks, segment) {
  if (marks.chosen.has(segment)) {
    return "line";
  }
  return marks.crossed.has(segment) ? "cross" : "open";
}

/**
 * Return the edits that bring a segment into a state.
 * @param {Key} segment
 * @param {LoopState} state
 * @returns {Edit[]}
 */
function loopEdits(segment, state) {
  return [
    { layer: "chosen", key: segment, on: state === "line" },
    { layer: "crossed", key: segment, on: state === "cross" },
  ];
}

/**
 * Return the edits that put a line or a cross on a segment, or take it off if it is there.
 * @param {Marks} marks
 * @param {Key} segment
 * @param {LoopState} mark
 */
function loopToggling(marks, segment, mark) {
  return loopEdits(segment, loopStateOf(marks, segment) === mark ? "open" : mark);
}

/** @type {Kind["ruledOut"]} */
function loopRuledOut(puzzle, marks) {
  const joined = loopNeighbours(puzzle, marks.chosen);
  return (key) => {
    const isPassed = !marks.chosen.has(key) && pairOf(key).some((cell) => joined[cell].length > 1);
    return isPassed ? "that leads to a point which has two lines already" : "";
  };
}
