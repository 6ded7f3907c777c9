// How the board meets the screen and the hands: which part of it is in view; fingers, wheel and
// buttons that change that; how keys are read; and the layout that page.css cannot do alone.
// A point is measured in cells on the board, and a place in pixels on the screen.

/** @typedef {{x: number, y: number}} ScreenPlace */

const VIEW_MARGIN = 0.2; // cells around the board
const FITTING_CELL_PIXELS = 32; // a board whose cells are this wide needs no zoom
const LARGEST_CELL_PIXELS = 72;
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
    this.show();
  }

  /** Return the width in pixels that a cell has while the whole board is in view. */
  smallestCell() {
    const box = this.svg.getBoundingClientRect();
    return Math.min(box.width / this.width, box.height / this.height);
  }

  largestZoom() {
    const cell = this.smallestCell();
    const isHidden = cell === 0;
    return isHidden || cell >= FITTING_CELL_PIXELS ? 1 : LARGEST_CELL_PIXELS / cell;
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

  /**
   * Zoom in or out, while one point keeps its place on the screen.
   * @param {number} factor
   * @param {Point} fixed
   */
  zoomBy(factor, fixed = this.centre) {
    const zoom = Math.max(1, Math.min(this.zoom * factor, this.largestZoom()));
    const shrinking = this.zoom / zoom;
    this.zoom = zoom;
    this.panTo(
      fixed.x + (this.centre.x - fixed.x) * shrinking,
      fixed.y + (this.centre.y - fixed.y) * shrinking,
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
   * @param {number} across Steps to the right, or to the left if negative.
   * @param {number} down
   */
  panSteps(across, down) {
    const span = this.span();
    this.panTo(
      this.centre.x + across * PAN_STEP * span.x,
      this.centre.y + down * PAN_STEP * span.y,
    );
  }

  /** @type {Host["reveal"]} */
  reveal(cells, { enlarge = false } = {}) {
    this.kept = cells;
    if (enlarge && cells.length > 0) {
      this.svg.scrollIntoView({ block: "nearest" });
      this.zoomBy(Math.max(1, FITTING_CELL_PIXELS / (this.smallestCell() * this.zoom)));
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
 * Let two fingers zoom and pan. While they do, the board hears of no pointer.
 * @param {BoardView} view
 * @param {Game} game What the first finger has drawn is taken back from it.
 */
function followFingers(view, game) {
  const svg = view.svg;
  /** @type {Map<number, ScreenPlace>} The place of each finger, by its pointer's id. */
  const fingers = new Map();
  let isPanning = false;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.isPrimary) {
      fingers.clear();
      isPanning = false;
    } else if (!isPanning) {
      // Two fingers never land at once, so the board has taken the first one for a move.
      game.withdrawStroke();
      // This event has no pointerType, so only the board heeds it.
      for (const pointerId of fingers.keys()) {
        svg.dispatchEvent(new PointerEvent("pointercancel", { pointerId, isPrimary: true }));
      }
      isPanning = true;
    }
    fingers.set(event.pointerId, placeOfPointer(event));
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!fingers.has(event.pointerId)) {
      return;
    }
    const before = gripOf(fingers);
    fingers.set(event.pointerId, placeOfPointer(event));
    const after = gripOf(fingers);
    if (before && after) {
      const held = view.pointAt(before.middle);
      view.zoomBy(after.spread / before.spread, held);
      const reached = view.pointAt(after.middle);
      view.panTo(view.centre.x + held.x - reached.x, view.centre.y + held.y - reached.y);
    }
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    fingers.delete(event.pointerId);
    // The finger that is lifted last must not draw either.
    if (fingers.size === 0) {
      isPanning = false;
    }
  }

  /**
   * See a finger's events before the board does, and keep those of a pinch from it.
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} handle
   */
  function intercept(type, handle) {
    /** @param {PointerEvent} event */
    function listener(event) {
      const wasPanning = isPanning;
      if (event.pointerType === "touch") {
        handle(event);
      }
      if (wasPanning || isPanning) {
        event.stopImmediatePropagation();
      }
    }
    svg.addEventListener(type, listener, { capture: true });
  }

  intercept("pointerdown", press);
  intercept("pointermove", move);
  intercept("pointerup", lift);
  intercept("pointercancel", lift);
}

/** @param {MouseEvent} event */
function placeOfPointer(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * Return the middle of the first two fingers and how far apart they are, or null without two.
 * @param {Map<number, ScreenPlace>} fingers
 */
function gripOf(fingers) {
  if (fingers.size < 2) {
    return null;
  }
  const [one, other] = fingers.values();
  return {
    middle: { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 },
    spread: Math.max(1, Math.hypot(one.x - other.x, one.y - other.y)),
  };
}

/**
 * Zoom with Ctrl and the wheel, which is also what a pinch on a touchpad sends. Pan without Ctrl.
 * @param {BoardView} view
 * @param {WheelEvent} event
 */
function followWheel(view, event) {
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS;
  if (event.ctrlKey && view.largestZoom() > 1) {
    event.preventDefault();
    const factor = 2 ** ((-event.deltaY * pixels) / WHEEL_PIXELS_TO_DOUBLE);
    view.zoomBy(factor, view.pointAt(placeOfPointer(event)));
  } else if (view.zoom > 1) {
    event.preventDefault();
    const cells = pixels / (view.smallestCell() * view.zoom);
    const across = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    const down = event.shiftKey ? 0 : event.deltaY;
    view.panTo(view.centre.x + across * cells, view.centre.y + down * cells);
  }
}

/**
 * Add a button and a key for each way to zoom and pan.
 * @param {BoardView} view
 * @param {HTMLElement} controls
 */
function addViewControls(view, controls) {
  const actions = [
    { sign: "+", name: "Zoom in", keys: ["+", "="], act: () => view.zoomBy(ZOOM_STEP) },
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
    if (!action || view.largestZoom() === 1) {
      return false;
    }
    action.act();
    return true;
  });
}

/**
 * Show the whole board. If that makes its cells small, let the player zoom and pan.
 * @param {SVGSVGElement} svg
 * @param {Game} game
 * @returns {Pick<Host, "pointAt" | "reveal">}
 */
function createViewport(svg, game) {
  const view = new BoardView(svg, game.puzzle);
  const controls = emptied("zoom");
  followFingers(view, game);
  svg.addEventListener("wheel", (event) => followWheel(view, event), { passive: false });
  addViewControls(view, controls);

  const showWhole = () => view.showWhole();
  window.addEventListener("beforeprint", showWhole);

  function adaptToSize() {
    if (svg.isConnected) {
      controls.hidden = view.largestZoom() === 1;
      view.zoomBy(1);
      view.fitKept();
    } else {
      // Another puzzle has been opened.
      window.removeEventListener("beforeprint", showWhole);
    }
  }
  adaptToSize();
  // Showing the buttons may change the board's size, which an observer itself must not do.
  new ResizeObserver(() => requestAnimationFrame(adaptToSize)).observe(svg);

  return {
    pointAt: (event) => view.pointAt(placeOfPointer(event)),
    reveal: (cells, how) => view.reveal(cells, how),
  };
}

// Keys --------------------------------------------------------------------------------------------

/**
 * Hear the keys that are pressed in an element. Those with Ctrl, Alt or Command are left alone.
 * @param {HTMLElement | SVGElement} element
 * @param {(event: KeyboardEvent) => boolean} use Returns false to leave a key to the browser.
 */
function listenToKeys(element, use) {
  element.addEventListener("keydown", (heard) => {
    const event = /** @type {KeyboardEvent} */ (heard);
    const isHeld = event.ctrlKey || event.metaKey || event.altKey;
    if (!isHeld && use(event)) {
      event.preventDefault();
    }
  });
}

/**
 * Name a key with those that are held, as in "Ctrl+Shift+Z". A Mac's Command counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function shortcutName(event) {
  const parts = [];
  if (event.ctrlKey || event.metaKey) {
    parts.push("Ctrl");
  }
  if (event.altKey) {
    parts.push("Alt");
  }
  if (event.shiftKey) {
    parts.push("Shift");
  }
  parts.push(event.key.toUpperCase());
  return parts.join("+");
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

/** Keep the board from growing under a finger, as it might when a move closes a long hint. */
function holdBoardWhilePressed() {
  /** @param {PointerEvent} event */
  function hold(event) {
    const stage = byId("stage");
    if (event.composedPath().includes(stage)) {
      stage.style.maxHeight = `${stage.getBoundingClientRect().height}px`;
    }
  }
  function release() {
    // Only after the board has handled this event too.
    requestAnimationFrame(() => byId("stage").style.removeProperty("max-height"));
  }
  addEventListener("pointerdown", hold, { capture: true });
  addEventListener("pointerup", release, { capture: true });
  addEventListener("pointercancel", release, { capture: true });
}
