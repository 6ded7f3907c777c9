// Draws what a stage of a hint adds to any board: shading, letters and a path. The pairs that it
// points at are drawn by the board, which knows how they look.

const HINT_LETTER_INSET = 0.12; // from a cell's top right corner to the centre of its letter
const HINT_LETTER_RADIUS = 0.2;
const HINT_SQUARE_SIDE = 0.4;
const HINT_CROSSING_RADIUS = 0.11;
const HINT_BROKEN_INSET = 0.06;

class HintDrawing {
  /**
   * @param {Host} host
   * @param {Board} board
   */
  constructor(host, board) {
    this.columns = host.puzzle.columns;
    this.board = board;
    this.below = addShape(host.svg, "g", { class: "hint-drawing", "aria-hidden": "true" });
    this.above = addShape(host.svg, "g", { class: "hint-drawing", "aria-hidden": "true" });
    host.layer.before(this.below);
  }

  clear() {
    this.below.replaceChildren();
    this.above.replaceChildren();
    this.board.point([]);
  }

  /** @param {Stage} stage */
  draw(stage) {
    this.clear();
    for (const cell of new Set(stage.cells)) {
      const square = { ...this.corner(cell), width: 1, height: 1 };
      addShape(this.below, "rect", { class: "hint-shade", ...square });
    }
    this.board.point(stage.pointed ?? []);
    const step = stage.step;
    if (!step) {
      return;
    }
    for (const cell of step.squares ?? []) {
      this.drawSquare(cell);
    }
    for (const stride of step.path ?? []) {
      this.drawStride(stride);
    }
    for (const cell of step.supposition?.broken ?? []) {
      this.drawBroken(cell);
    }
    for (const [letter, cell] of Object.entries(step.letters)) {
      this.drawLetter(letter, cell);
    }
  }

  /**
   * Return a cell's top left corner.
   * @private
   * @param {number} cell
   */
  corner(cell) {
    return { x: cell % this.columns, y: Math.floor(cell / this.columns) };
  }

  /**
   * Mark the gap at a cell's bottom right corner.
   * @private
   * @param {number} cell
   */
  drawSquare(cell) {
    const { x, y } = this.corner(cell);
    addShape(this.below, "rect", {
      class: "hint-square",
      x: x + 1 - HINT_SQUARE_SIDE / 2,
      y: y + 1 - HINT_SQUARE_SIDE / 2,
      width: HINT_SQUARE_SIDE,
      height: HINT_SQUARE_SIDE,
    });
  }

  /**
   * Draw a piece of a path, with a dot where it crosses a line.
   * @private
   * @param {Stride} stride
   */
  drawStride(stride) {
    const [y1, x1] = stride.start;
    const [y2, x2] = stride.end;
    addShape(this.above, "line", { class: "hint-path", x1, y1, x2, y2 });
    if (stride.isCrossing) {
      const dot = { cx: (x1 + x2) / 2, cy: (y1 + y2) / 2, r: HINT_CROSSING_RADIUS };
      addShape(this.above, "circle", { class: "hint-crossing", ...dot });
    }
  }

  /**
   * Frame a cell at which a supposition breaks a rule.
   * @private
   * @param {number} cell
   */
  drawBroken(cell) {
    const { x, y } = this.corner(cell);
    const side = 1 - 2 * HINT_BROKEN_INSET;
    addShape(this.above, "rect", {
      class: "hint-broken",
      x: x + HINT_BROKEN_INSET,
      y: y + HINT_BROKEN_INSET,
      width: side,
      height: side,
    });
  }

  /**
   * @private
   * @param {string} letter
   * @param {number} cell
   */
  drawLetter(letter, cell) {
    const corner = this.corner(cell);
    const x = corner.x + 1 - HINT_LETTER_INSET;
    const y = corner.y + HINT_LETTER_INSET;
    addShape(this.above, "circle", { class: "hint-badge", cx: x, cy: y, r: HINT_LETTER_RADIUS });
    addShape(this.above, "text", { class: "hint-letter", x, y }).textContent = letter;
  }
}
