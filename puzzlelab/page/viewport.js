// How the board meets the screen: which part of it is in view, the wheel and the buttons that
// change that, and the layout that page.css cannot do alone.
// A point is measured in cells on the board, and a place in pixels on the screen.

/** @typedef {{x: number, y: number}} ScreenPlace */

const VIEW_MARGIN = 0.2; // cells around the board
const LEGIBLE_CELL_PIXELS = 36;
const LEAST_HINT_ZOOM = 1.25; // a smaller gain is not worth cutting off the board's edges
const LARGEST_CELL_PIXELS = 120;
const ZOOM_STEP = 1.5;
const PAN_STEP = 0.5; // of what is in view
const WHEEL_PIXELS_TO_DOUBLE = 200;
const WHEEL_LINE_PIXELS = 30;
const WIDE_SCREEN = "(min-width: 54rem) and (min-height: 30.01rem)"; // as in page.css

/** The zoom and the centre of a board's picture. It keeps the SVG's viewBox up to date. */
class BoardView {
  /**
   * @param {SVGSVGElement} svg
   * @param {Puzzle} puzzle
   */
  constructor(svg, puzzle) {
    this.svg = svg;
    this.puzzle = puzzle;
    this.width = puzzle.columns + 2 * VIEW_MARGIN;
    this.height = puzzle.rows + 2 * VIEW_MARGIN;
    /** At 1, the whole board is in view. */
    this.zoom = 1;
    this.centre = { x: puzzle.columns / 2, y: puzzle.rows / 2 };
    /** @type {number[]} The cells that stay in view, until the player pans away. */
    this.kept = [];
    this.zoomBy(1);
  }

  /** Return the width in pixels that a cell has while the whole board is in view. */
  smallestCell() {
    const box = this.svg.getBoundingClientRect();
    return Math.min(box.width / this.width, box.height / this.height);
  }

  largestZoom() {
    const cell = this.smallestCell();
    const isHidden = cell === 0;
    return isHidden ? 1 : Math.max(ZOOM_STEP, LARGEST_CELL_PIXELS / cell);
  }

  /** Return how many cells are in view, across and down. */
  span() {
    const box = this.svg.getBoundingClientRect();
    const cell = this.smallestCell() * this.zoom;
    if (cell === 0) {
      return { x: this.width, y: this.height };
    }
    return { x: box.width / cell, y: box.height / cell };
  }

  /**
   * Return the point of the board that is shown at a place on the screen.
   * @param {ScreenPlace} place
   * @returns {Point}
   */
  pointAt(place) {
    return new DOMPoint(place.x, place.y).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** @type {Host["visible"]} */
  visible() {
    const box = this.svg.getBoundingClientRect();
    const from = this.pointAt({ x: box.left, y: Math.max(box.top, 0) });
    const to = this.pointAt({ x: box.right, y: Math.min(box.bottom, innerHeight) });
    return {
      left: Math.max(from.x, 0),
      top: Math.max(from.y, 0),
      right: Math.min(to.x, this.puzzle.columns),
      bottom: Math.min(to.y, this.puzzle.rows),
    };
  }

  /**
   * Zoom in or out, while one point keeps its place on the screen.
   * @param {number} factor
   * @param {Point} fixed
   */
  zoomBy(factor, fixed = this.centre) {
    const zoom = Math.max(1, Math.min(this.zoom * factor, this.largestZoom()));
    const shrinking = this.zoom / zoom;
    const before = this.span();
    const fromLeft = fixed.x - (this.centre.x - before.x / 2);
    const fromTop = fixed.y - (this.centre.y - before.y / 2);
    this.zoom = zoom;
    byId("stage").style.setProperty("--zoom", String(zoom)); // it grows into any free room
    const after = this.span();
    this.panTo(
      fixed.x - fromLeft * shrinking + after.x / 2,
      fixed.y - fromTop * shrinking + after.y / 2,
    );
  }

  showWhole() {
    this.zoomBy(1 / this.zoom);
  }

  /**
   * Bring a point as near to the centre as the board's edges allow.
   * @param {number} x
   * @param {number} y
   */
  panTo(x, y) {
    const span = this.span();
    this.centre = {
      x: keepNear(x, this.puzzle.columns / 2, (this.width - span.x) / 2),
      y: keepNear(y, this.puzzle.rows / 2, (this.height - span.y) / 2),
    };
    this.show();
  }

  /**
   * Pan as the player asks, even away from the kept cells.
   * @param {number} across Cells to the right, or to the left if negative.
   * @param {number} down
   */
  panBy(across, down) {
    this.kept = [];
    this.panTo(this.centre.x + across, this.centre.y + down);
  }

  /**
   * @param {number} across Steps to the right, or to the left if negative.
   * @param {number} down
   */
  panSteps(across, down) {
    const span = this.span();
    this.panBy(across * PAN_STEP * span.x, down * PAN_STEP * span.y);
  }

  /** Zoom in by a step, and stay with the kept cells. */
  zoomIn() {
    this.zoomBy(ZOOM_STEP);
    this.panToKept();
  }

  /** @type {Host["reveal"]} */
  reveal(cells, { enlarge = false } = {}) {
    this.kept = cells;
    if (enlarge && cells.length > 0) {
      this.svg.scrollIntoView({ block: "nearest" });
      const factor = LEGIBLE_CELL_PIXELS / (this.smallestCell() * this.zoom);
      this.zoomBy(factor < LEAST_HINT_ZOOM ? 1 : factor);
    }
    this.fitKept();
  }

  /** Zoom out and pan no further than it takes to show the kept cells. */
  fitKept() {
    if (this.kept.length > 0) {
      const { size } = frameAround(this.puzzle, this.kept);
      const span = this.span();
      this.zoomBy(Math.min(1, span.x / size.x, span.y / size.y));
      this.panToKept();
    }
  }

  panToKept() {
    if (this.kept.length > 0) {
      const { middle, size } = frameAround(this.puzzle, this.kept);
      const span = this.span();
      this.panTo(
        keepNear(this.centre.x, middle.x, (span.x - size.x) / 2),
        keepNear(this.centre.y, middle.y, (span.y - size.y) / 2),
      );
    }
  }

  /** @private */
  show() {
    const width = this.width / this.zoom;
    const height = this.height / this.zoom;
    const left = this.centre.x - width / 2;
    const top = this.centre.y - height / 2;
    this.svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  }
}

/**
 * Return the rectangle that holds some cells, with a margin.
 * @param {Puzzle} puzzle
 * @param {number[]} cells
 */
function frameAround(puzzle, cells) {
  const xs = cells.map((cell) => centreOf(puzzle, cell).x);
  const ys = cells.map((cell) => centreOf(puzzle, cell).y);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const rim = 1 + 2 * VIEW_MARGIN;
  return {
    middle: { x: (left + right) / 2, y: (top + bottom) / 2 },
    size: { x: right - left + rim, y: bottom - top + rim },
  };
}

/**
 * Return the number nearest to a value that is at most this far from a target.
 * @param {number} value
 * @param {number} target
 * @param {number} distance If it is negative, only the target will do.
 */
function keepNear(value, target, distance) {
  if (distance <= 0) {
    return target;
  }
  return Math.max(target - distance, Math.min(value, target + distance));
}

/**
 * Zoom with Ctrl and the wheel, which is also what a pinch on a touchpad sends. Pan without Ctrl.
 * @param {BoardView} view
 * @param {WheelEvent} event
 */
function followWheel(view, event) {
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS;
  if (event.ctrlKey) {
    event.preventDefault();
    view.kept = [];
    const factor = 2 ** ((-event.deltaY * pixels) / WHEEL_PIXELS_TO_DOUBLE);
    view.zoomBy(factor, view.pointAt(placeOfPointer(event)));
  } else if (view.zoom > 1) {
    event.preventDefault();
    const cells = pixels / (view.smallestCell() * view.zoom);
    const across = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    const down = event.shiftKey ? 0 : event.deltaY;
    view.panBy(across * cells, down * cells);
  }
}

/**
 * Add a button and a key for each way to zoom and pan.
 * @param {BoardView} view
 * @param {HTMLElement} controls
 */
function addViewControls(view, controls) {
  const actions = [
    { sign: "+", name: "Zoom in", keys: ["+", "="], act: () => view.zoomIn() },
    { sign: "−", name: "Zoom out", keys: ["-"], act: () => view.zoomBy(1 / ZOOM_STEP) },
    { sign: "Fit", name: "Fit the whole board", keys: ["*"], act: () => view.showWhole() },
    { sign: "←", name: "Pan left", keys: ["Home"], act: () => view.panSteps(-1, 0) },
    { sign: "↑", name: "Pan up", keys: ["PageUp"], act: () => view.panSteps(0, -1) },
    { sign: "↓", name: "Pan down", keys: ["PageDown"], act: () => view.panSteps(0, 1) },
    { sign: "→", name: "Pan right", keys: ["End"], act: () => view.panSteps(1, 0) },
  ];
  for (const action of actions) {
    const button = addWords(controls, "button", action.sign);
    button.title = `${action.name} (${action.keys[0]})`;
    button.setAttribute("aria-label", action.name);
    button.addEventListener("click", action.act);
  }
  listenToKeys(view.svg, (event) => {
    const action = actions.find((each) => each.keys.includes(event.key));
    const wasZoomed = view.zoom > 1;
    action?.act();
    // While the whole board is in view, Page Down and its like scroll the page.
    return action !== undefined && (wasZoomed || view.zoom > 1);
  });
}

/**
 * Show the whole board, and let the player zoom and pan.
 * @param {SVGSVGElement} svg
 * @param {Game} game
 * @returns {Pick<Host, "pointAt" | "reveal" | "visible">}
 */
function createViewport(svg, game) {
  const view = new BoardView(svg, game.puzzle);
  followFingers(view, game);
  svg.addEventListener("wheel", (event) => followWheel(view, event), { passive: false });
  addViewControls(view, emptied("zoom"));
  listenWhileOpen(svg, "beforeprint", () => view.showWhole());

  function adaptToSize() {
    if (svg.isConnected) {
      view.zoomBy(1);
      view.fitKept();
    }
  }
  // A change of zoom may change the board's size, which an observer itself must not do.
  new ResizeObserver(() => requestAnimationFrame(adaptToSize)).observe(svg);

  return {
    pointAt: (event) => view.pointAt(placeOfPointer(event)),
    reveal: (cells, how) => view.reveal(cells, how),
    visible: () => view.visible(),
  };
}

// Layout ------------------------------------------------------------------------------------------

/** Keep the hints beside the board on a wide screen, and among its controls on a narrow one. */
function placeHintPanel() {
  const wide = matchMedia(WIDE_SCREEN);
  function place() {
    if (wide.matches) {
      byId("panels").prepend(byId("hint-panel"));
    } else {
      byId("play").append(byId("hint-panel"));
    }
  }
  place();
  wide.addEventListener("change", place);
}

/** Keep the board's size under one finger, though a move closes a hint or brings a message. */
function holdBoardWhilePressed() {
  const stage = byId("stage");
  function hold() {
    stage.style.flex = `0 0 ${stage.getBoundingClientRect().height}px`;
  }
  function release() {
    // Only after the board has handled this event too.
    requestAnimationFrame(() => stage.style.removeProperty("flex"));
  }
  stage.addEventListener("pointerdown", hold, { capture: true });
  addEventListener("pointerup", release, { capture: true });
  addEventListener("pointercancel", release, { capture: true });
}
