// Gives each piece of line a colour, which it keeps as it grows. This never touches the document.

/** @typedef {{colour: number}} LoopDye No two pieces share a dye, though colours may repeat. */

const LOOP_COLOURS = 8; // board.css has as many

/**
 * Return the dye of each drawn segment.
 *
 * Where two pieces have joined, the longer one's dye wins. Where one was cut, the longer part keeps
 * it. A piece that is left without a dye gets the colour that is least in use.
 * @param {Puzzle} puzzle
 * @param {Set<Key>} segments
 * @param {Map<Key, LoopDye>} before What this returned the last time.
 */
function loopDyePieces(puzzle, segments, before) {
  const joined = loopNeighbours(puzzle, segments);
  const pieces = loopPieces(joined).map((cells) => loopSegmentsIn(joined, cells));

  /** @type {Set<LoopDye>} */
  const taken = new Set();
  /** @type {Map<Key[], LoopDye>} */
  const kept = new Map();
  const uses = new Array(LOOP_COLOURS).fill(0);
  for (const piece of pieces) {
    const dye = loopCommonestDye(piece, before, taken);
    if (dye) {
      kept.set(piece, dye);
      taken.add(dye);
      uses[dye.colour] += 1;
    }
  }

  /** @type {Map<Key, LoopDye>} */
  const dyes = new Map();
  for (const piece of pieces) {
    let dye = kept.get(piece);
    if (!dye) {
      dye = { colour: uses.indexOf(Math.min(...uses)) };
      uses[dye.colour] += 1;
    }
    for (const segment of piece) {
      dyes.set(segment, dye);
    }
  }
  return dyes;
}

/**
 * List the segments of a piece.
 * @param {LoopNeighbours} joined
 * @param {number[]} cells
 */
function loopSegmentsIn(joined, cells) {
  const segments = [];
  for (const cell of cells) {
    for (const other of joined[cell]) {
      if (cell < other) {
        segments.push(keyOf(cell, other));
      }
    }
  }
  return segments;
}

/**
 * Find the dye that most of a piece had before, among those not taken. Return null if it had none.
 * @param {Key[]} piece
 * @param {Map<Key, LoopDye>} before
 * @param {Set<LoopDye>} taken
 */
function loopCommonestDye(piece, before, taken) {
  /** @type {Map<LoopDye, number>} */
  const counts = new Map();
  let commonest = null;
  let most = 0;
  for (const segment of piece) {
    const dye = before.get(segment);
    if (dye && !taken.has(dye)) {
      const count = (counts.get(dye) ?? 0) + 1;
      counts.set(dye, count);
      if (count > most) {
        commonest = dye;
        most = count;
      }
    }
  }
  return commonest;
}
