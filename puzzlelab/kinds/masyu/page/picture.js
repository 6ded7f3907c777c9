// Draws a Masyu. Each mark is a shape of its own, so that a move changes only a few shapes.

/** @typedef {{x: number, y: number}} LoopSpot In cells, from the board's top left corner. */

const LOOP_CIRCLE_RADIUS = 0.33;
const LOOP_CROSS_ARM = 0.11;
const LOOP_BADGE_RADIUS = 0.2;
const LOOP_BADGE_SCALE = 100;
const LOOP_BOX_SIDE = 0.88;
const LOOP_CORNER = 0.3; // how far right and up of a cell's centre its badge is

/** @type {Record<string, string>} The roles in a hint that are shown by a sign. */
const LOOP_ROLE_SIGNS = { supposed: "?", mistake: "!" };

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @returns {LoopSpot}
 */
function loopCentre(puzzle, cell) {
  return { x: (cell % puzzle.columns) + 0.5, y: Math.floor(cell / puzzle.columns) + 0.5 };
}

class LoopPicture {
  /** @param {Host} host */
  constructor({ puzzle, game, layer }) {
    this.puzzle = puzzle;
    this.game = game;
    // The groups lie on each other in this order.
    this.drawGrid(layer);
    this.halos = addShape(layer, "g");
    this.drawCircles(layer);
    this.cursor = this.addBox(layer, 0, "loop-cursor");
    this.marks = addShape(layer, "g", { class: "loop-marks" });
    this.faults = addShape(layer, "g", { class: "loop-faults" });
    this.hint = addShape(layer, "g", { class: "loop-hint" });
    /** @type {Map<Key, SVGElement>} */
    this.markShapes = new Map();
    /** @type {Map<number, SVGElement>} */
    this.faultShapes = new Map();
    /** @type {Map<Key, LoopDye>} */
    this.dyes = new Map();
  }

  /**
   * Draw again the segments that these edits touch, or all after null.
   * @param {Edit[] | null} edits
   */
  drawMarks(edits) {
    const marks = this.game.marks;
    const segments = edits
      ? edits.map((edit) => edit.key)
      : [...this.markShapes.keys(), ...marks.chosen, ...marks.crossed];
    for (const segment of new Set(segments)) {
      this.markShapes.get(segment)?.remove();
      this.markShapes.delete(segment);
      const state = loopStateOf(marks, segment);
      if (state !== "open") {
        const isLine = state === "line";
        const shape = this.addMark(this.marks, segment, isLine);
        const isOnTrial = this.game.isOnTrial(isLine ? "chosen" : "crossed", segment);
        shape.classList.toggle("loop-trial", isOnTrial);
        this.markShapes.set(segment, shape);
      }
    }
  }

  /** @param {boolean} isColoured Whether each piece of line has a colour of its own. */
  drawColours(isColoured) {
    this.marks.classList.toggle("loop-coloured", isColoured);
    if (!isColoured) {
      return;
    }
    this.dyes = loopDyePieces(this.puzzle, this.game.marks.chosen, this.dyes);
    for (const [segment, dye] of this.dyes) {
      const shape = this.markShapes.get(segment);
      if (shape && shape.dataset.colour !== String(dye.colour)) {
        shape.dataset.colour = String(dye.colour);
      }
    }
  }

  /**
   * Frame each cell at fault, and give it an exclamation mark.
   * @param {Broken[]} broken
   */
  drawFaults(broken) {
    const cells = new Set(broken.flatMap((fault) => fault.cells));
    for (const [cell, shape] of this.faultShapes) {
      if (!cells.has(cell)) {
        shape.remove();
        this.faultShapes.delete(cell);
      }
    }
    for (const cell of cells) {
      if (!this.faultShapes.has(cell)) {
        const shape = addShape(this.faults, "g");
        const { x, y } = loopCentre(this.puzzle, cell);
        this.addBox(shape, cell, "loop-fault");
        this.addBadge(shape, { x: x + LOOP_CORNER, y: y - LOOP_CORNER }, "!");
        this.faultShapes.set(cell, shape);
      }
    }
  }

  /**
   * Draw a hint's segments, in place of any earlier.
   * @param {Pointed[]} pointed
   */
  drawHint(pointed) {
    this.halos.replaceChildren();
    this.hint.replaceChildren();
    for (const { key, holds, role, label } of pointed) {
      const halo = this.addMark(this.halos, key, holds);
      halo.classList.add("loop-halo", `loop-${role}`);
      const shape = addShape(this.hint, "g", { class: `loop-${role}` });
      this.addMark(shape, key, holds);
      const sign = label || LOOP_ROLE_SIGNS[role];
      if (sign) {
        this.addBadge(shape, this.badgeSpot(key, holds), sign);
      }
    }
  }

  /** @param {number} cell */
  drawCursor(cell) {
    const { x, y } = loopCentre(this.puzzle, cell);
    this.cursor.setAttribute("x", String(x - LOOP_BOX_SIDE / 2));
    this.cursor.setAttribute("y", String(y - LOOP_BOX_SIDE / 2));
  }

  /**
   * @private
   * @param {Element} parent
   */
  drawGrid(parent) {
    const { columns, rows } = this.puzzle;
    let strokes = "";
    for (let x = 1; x < columns; x++) {
      strokes += `M${x} 0V${rows}`;
    }
    for (let y = 1; y < rows; y++) {
      strokes += `M0 ${y}H${columns}`;
    }
    addShape(parent, "path", { class: "loop-grid", d: strokes });
    addShape(parent, "rect", { class: "loop-frame", width: columns, height: rows });
  }

  /**
   * @private
   * @param {Element} parent
   */
  drawCircles(parent) {
    for (const [cell, colour] of Object.entries(this.puzzle.clues)) {
      const { x, y } = loopCentre(this.puzzle, Number(cell));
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
    const [from, to] = pairOf(segment).map((cell) => loopCentre(this.puzzle, cell));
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
    const aside = LOOP_CROSS_ARM + LOOP_BADGE_RADIUS;
    const [one, other] = pairOf(segment);
    // Below or to the left, since a hint's letters stand at the top right of their cells.
    return other === one + 1 ? { x, y: y + aside } : { x: x - aside, y };
  }

  /**
   * Add a line along a segment, or a cross on it.
   * @private
   * @param {Element} parent
   * @param {Key} segment
   * @param {boolean} isLine
   */
  addMark(parent, segment, isLine) {
    if (isLine) {
      const [from, to] = pairOf(segment).map((cell) => loopCentre(this.puzzle, cell));
      const stroke = `M${from.x} ${from.y}L${to.x} ${to.y}`;
      return addShape(parent, "path", { class: "loop-line", d: stroke, "data-segment": segment });
    }
    const { x, y } = this.middleOf(segment);
    const arm = LOOP_CROSS_ARM;
    const falling = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}`;
    const rising = `M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
    const strokes = falling + rising;
    return addShape(parent, "path", { class: "loop-cross", d: strokes, "data-segment": segment });
  }

  /**
   * @private
   * @param {Element} parent
   * @param {number} cell
   * @param {string} look
   */
  addBox(parent, cell, look) {
    const { x, y } = loopCentre(this.puzzle, cell);
    const side = LOOP_BOX_SIDE;
    const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    return addShape(parent, "rect", { class: look, ...box });
  }

  /**
   * Add a small disc with a sign or a number on it.
   * @private
   * @param {Element} parent
   * @param {LoopSpot} spot
   * @param {string} sign
   */
  addBadge(parent, { x, y }, sign) {
    // Browsers misplace a font that is less than one unit high, so this is drawn large and shrunk.
    const transform = `translate(${x} ${y}) scale(${1 / LOOP_BADGE_SCALE})`;
    const badge = addShape(parent, "g", { class: "loop-badge", transform });
    addShape(badge, "circle", { r: LOOP_BADGE_RADIUS * LOOP_BADGE_SCALE });
    addShape(badge, "text").textContent = sign;
  }
}
