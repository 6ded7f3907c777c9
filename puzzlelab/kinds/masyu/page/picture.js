// A Masyu in SVG: its circles, the marks and their colours, the cursor, the broken rules and a
// hint's segments. Lengths are in cells. board.css says how each class looks.

/** @typedef {{colour: number}} LoopDye No two pieces share a dye, though colours may repeat. */

const LOOP_COLOURS = 8; // board.css has as many
const LOOP_CIRCLE_RADIUS = 0.33;
const LOOP_CROSS_ARM = 0.11;
const LOOP_SIGN_SIZE = 0.27; // on a badge
const LOOP_BOX_SIDE = 0.88;
const LOOP_CORNER = 0.3; // how far right and up of a cell's centre its badge is

/** @type {Record<string, string>} The roles in a hint that are shown by a sign. */
const LOOP_ROLE_SIGNS = { supposed: "?", mistake: "!" };

class LoopPicture {
  /** @param {Host} host */
  constructor({ puzzle, game, layer }) {
    this.puzzle = puzzle;
    this.game = game;
    // The groups lie on each other in this order.
    addGrid(layer, puzzle, "loop-grid");
    addShape(layer, "rect", { class: "loop-frame", width: puzzle.columns, height: puzzle.rows });
    this.halos = addShape(layer, "g");
    this.drawCircles(layer);
    this.cursor = addSquare(layer, centreOf(puzzle, 0), LOOP_BOX_SIDE, "loop-cursor");
    this.markLayer = addShape(layer, "g", { class: "loop-marks" });
    this.faultLayer = addShape(layer, "g", { class: "loop-faults" });
    this.hint = addShape(layer, "g", { class: "loop-hint" });
    this.marks = new KeptShapes();
    this.faults = new KeptShapes();
    /** @type {Map<Key, LoopDye>} */
    this.dyes = new Map();
  }

  /** @param {boolean} isColoured Whether each piece of line has a colour of its own. */
  drawMarks(isColoured) {
    const marks = this.game.marks;
    if (isColoured) {
      this.dyes = loopDyePieces(this.puzzle, marks.chosen, this.dyes);
    }
    const wanted = new Map();
    for (const layer of /** @type {const} */ (["chosen", "crossed"])) {
      for (const segment of marks[layer]) {
        const dye = isColoured && this.dyes.get(segment);
        let look = dye ? `loop-colour-${dye.colour}` : "";
        if (this.game.isOnTrial(layer, segment)) {
          look += " loop-trial";
        }
        const draw = () => this.addMark(this.markLayer, segment, layer === "chosen", look);
        wanted.set(`${layer} ${segment} ${look}`, draw);
      }
    }
    this.marks.show(wanted);
  }

  drawFaults() {
    const wanted = new Map();
    for (const cell of this.game.broken.flatMap((fault) => fault.cells)) {
      wanted.set(String(cell), () => this.addFault(cell));
    }
    this.faults.show(wanted);
  }

  /**
   * Frame a cell, and give it an exclamation mark.
   * @private
   * @param {number} cell
   */
  addFault(cell) {
    const shape = addShape(this.faultLayer, "g", { "data-cell": cell });
    const { x, y } = centreOf(this.puzzle, cell);
    addSquare(shape, { x, y }, LOOP_BOX_SIDE, "loop-fault");
    addBadge(shape, "!", { x: x + LOOP_CORNER, y: y - LOOP_CORNER, size: LOOP_SIGN_SIZE });
    return shape;
  }

  /**
   * Draw a hint's segments, in place of any earlier.
   * @param {Pointed[]} pointed
   */
  drawHint(pointed) {
    this.halos.replaceChildren();
    this.hint.replaceChildren();
    for (const { key, holds, role, label } of pointed) {
      this.addMark(this.halos, key, holds, `loop-halo loop-${role}`);
      const shape = addShape(this.hint, "g", { class: `loop-${role}` });
      this.addMark(shape, key, holds);
      const sign = label || LOOP_ROLE_SIGNS[role];
      if (sign) {
        addBadge(shape, sign, { ...this.badgeSpot(key, holds), size: LOOP_SIGN_SIZE });
      }
    }
  }

  /** @param {number} cell */
  drawCursor(cell) {
    const { x, y } = cornerOf(this.puzzle, cell);
    this.cursor.setAttribute("transform", `translate(${x} ${y})`);
  }

  /**
   * @private
   * @param {Element} parent
   */
  drawCircles(parent) {
    for (const [cell, colour] of Object.entries(this.puzzle.clues)) {
      const { x, y } = centreOf(this.puzzle, Number(cell));
      const look = colour === LOOP_WHITE ? "loop-white" : "loop-black";
      addShape(parent, "circle", { class: look, cx: x, cy: y, r: LOOP_CIRCLE_RADIUS });
    }
  }

  /**
   * Return the point midway along a segment.
   * @private
   * @param {Key} segment
   */
  middleOf(segment) {
    const [from, to] = pairOf(segment).map((cell) => centreOf(this.puzzle, cell));
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  }

  /**
   * Return where a segment's badge goes: on a line, or beside a cross so as not to hide it.
   * @private
   * @param {Key} segment
   * @param {boolean} isLine
   */
  badgeSpot(segment, isLine) {
    const { x, y } = this.middleOf(segment);
    if (isLine) {
      return { x, y };
    }
    const aside = LOOP_CROSS_ARM + BADGE_RADIUS;
    const [one, other] = pairOf(segment);
    // Below or to the right, since a hint's letters stand at the top left of their cells.
    return other === one + 1 ? { x, y: y + aside } : { x: x + aside, y };
  }

  /**
   * Add a line along a segment, or a cross on it.
   * @private
   * @param {Element} parent
   * @param {Key} segment
   * @param {boolean} isLine
   * @param {string} look Further classes.
   */
  addMark(parent, segment, isLine, look = "") {
    const [from, to] = pairOf(segment).map((cell) => centreOf(this.puzzle, cell));
    let strokes = `M${from.x} ${from.y}L${to.x} ${to.y}`;
    if (!isLine) {
      const { x, y } = this.middleOf(segment);
      const arm = LOOP_CROSS_ARM;
      const falling = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}`;
      const rising = `M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
      strokes = falling + rising;
    }
    const classes = `${isLine ? "loop-line" : "loop-cross"} ${look}`;
    return addShape(parent, "path", { class: classes, d: strokes, "data-segment": segment });
  }
}

// Each piece of line has a colour, which it keeps as it grows -------------------------------------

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
