// Turns what a mouse, a finger or a pen does on a Masyu into moves.

/**
 * @typedef {object} LoopGesture One press of a pointer, until it is lifted.
 * @property {number} pointerId
 * @property {LoopState} mark What it puts on or takes off: lines or crosses.
 * @property {PointerEvent} press
 * @property {LoopSpot} start
 * @property {LoopSpot} last Where the pointer was at its latest event.
 * @property {number} cell The cell that the drag has reached.
 * @property {"putting" | "erasing" | null} drag Its first segment decides which. Null before that.
 * @property {boolean} hasWandered It has moved too far for a tap or a long press.
 */

const LOOP_RIGHT_BUTTON = 2;
const LOOP_LONG_PRESS_MS = 450;
const LOOP_TREMBLE_PIXELS = 10;
// The rest are in cells.
const LOOP_LEAVING = 0.6; // from a cell's centre: past its edge, so a shaky hand draws no spurs
const LOOP_DEAD_CENTRE = 0.15; // a tap this near to a cell's centre means no edge
const LOOP_STRIDE = 0.1; // a fast drag is followed in steps of this length

/**
 * Return the direction in which a spot lies most from a cell's centre, and how far that is.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {LoopSpot} spot
 */
function loopBearing(puzzle, cell, spot) {
  const centre = loopCentre(puzzle, cell);
  const across = spot.x - centre.x;
  const down = spot.y - centre.y;
  if (Math.abs(across) >= Math.abs(down)) {
    const direction = across > 0 ? LOOP_DIRECTIONS.right : LOOP_DIRECTIONS.left;
    return { direction, distance: Math.abs(across) };
  }
  const direction = down > 0 ? LOOP_DIRECTIONS.down : LOOP_DIRECTIONS.up;
  return { direction, distance: Math.abs(down) };
}

class LoopPointer {
  /**
   * @param {Host} host
   * @param {(cell: number) => void} onCell Is told of each cell that a pointer comes to.
   */
  constructor(host, onCell) {
    this.host = host;
    this.onCell = onCell;
    /** @type {LoopGesture | null} */
    this.gesture = null;
  }

  listen() {
    const svg = this.host.svg;
    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.move(event));
    svg.addEventListener("pointerup", (event) => this.lift(event));
    svg.addEventListener("pointercancel", () => (this.gesture = null));
    svg.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * @private
   * @param {PointerEvent} event
   */
  press(event) {
    this.gesture = null; // a second finger ends what the first was doing
    const { columns, rows } = this.host.puzzle;
    const spot = this.host.pointAt(event);
    const isOnBoard = spot.x >= 0 && spot.x < columns && spot.y >= 0 && spot.y < rows;
    const isRight = event.button === LOOP_RIGHT_BUTTON;
    const draws = event.isPrimary && (event.button === 0 || isRight);
    if (!isOnBoard || !draws || this.host.isPanning()) {
      return;
    }
    /** @type {LoopGesture} */
    const gesture = {
      pointerId: event.pointerId,
      mark: isRight || event.ctrlKey ? "cross" : "line", // a Mac's right click is Ctrl and click
      press: event,
      start: spot,
      last: spot,
      cell: Math.floor(spot.y) * columns + Math.floor(spot.x),
      drag: null,
      hasWandered: false,
    };
    this.gesture = gesture;
    this.host.svg.setPointerCapture(event.pointerId);
    this.onCell(gesture.cell);
    if (event.pointerType !== "mouse") {
      setTimeout(() => this.hold(gesture), LOOP_LONG_PRESS_MS);
    }
  }

  /**
   * @private
   * @param {PointerEvent} event
   */
  move(event) {
    const gesture = this.gestureOf(event.pointerId);
    if (!gesture) {
      return;
    }
    const { clientX, clientY } = gesture.press;
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > LOOP_TREMBLE_PIXELS) {
      gesture.hasWandered = true;
    }
    // A browser sends one event a frame. Those that it merged hold the corners of a fast drag.
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
      this.follow(gesture, this.host.pointAt(each));
    }
  }

  /**
   * @private
   * @param {PointerEvent} event
   */
  lift(event) {
    const gesture = this.gestureOf(event.pointerId);
    if (!gesture) {
      return;
    }
    this.gesture = null;
    const segment = this.pressedSegment(gesture);
    if (segment) {
      loopToggle(this.host.game, segment, gesture.mark);
    }
  }

  /**
   * Make a cross if the pointer still rests where it came down.
   * @private
   * @param {LoopGesture} gesture
   */
  hold(gesture) {
    const segment = this.pressedSegment(gesture);
    if (segment && this.gestureOf(gesture.pointerId) === gesture) {
      this.gesture = null;
      loopToggle(this.host.game, segment, "cross");
    }
  }

  /**
   * Return the gesture that a pointer is making, or null. Panning ends a gesture.
   * @private
   * @param {number} pointerId
   */
  gestureOf(pointerId) {
    if (this.host.isPanning()) {
      this.gesture = null;
    }
    return this.gesture?.pointerId === pointerId ? this.gesture : null;
  }

  /**
   * Return the segment across the edge on which a pointer rests, or null.
   * @private
   * @param {LoopGesture} gesture
   */
  pressedSegment(gesture) {
    if (gesture.drag || gesture.hasWandered) {
      return null;
    }
    const { direction, distance } = loopBearing(this.host.puzzle, gesture.cell, gesture.start);
    const other = loopNextCell(this.host.puzzle, gesture.cell, direction);
    if (other === null || distance < LOOP_DEAD_CENTRE) {
      return null;
    }
    return loopSegment(gesture.cell, other);
  }

  /**
   * Drag in a straight line to a spot, through every cell on the way.
   * @private
   * @param {LoopGesture} gesture
   * @param {LoopSpot} to
   */
  follow(gesture, to) {
    const { puzzle, game } = this.host;
    const from = gesture.last;
    const continues = gesture.drag !== null;
    const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / LOOP_STRIDE);
    const edits = [];
    for (let stride = 1; stride <= strides; stride++) {
      // Outside the board, a drag goes on along its edge.
      const x = from.x + ((to.x - from.x) * stride) / strides;
      const y = from.y + ((to.y - from.y) * stride) / strides;
      const spot = {
        x: Math.min(Math.max(x, 0), puzzle.columns),
        y: Math.min(Math.max(y, 0), puzzle.rows),
      };
      const { direction, distance } = loopBearing(puzzle, gesture.cell, spot);
      const next = loopNextCell(puzzle, gesture.cell, direction);
      if (next !== null && distance > LOOP_LEAVING) {
        edits.push(...this.stepTo(gesture, next));
      }
    }
    gesture.last = to;
    if (edits.length > 0) {
      game.play(edits, continues);
      this.onCell(gesture.cell);
    }
  }

  /**
   * Take a drag into the next cell, and return the edits of that step.
   * @private
   * @param {LoopGesture} gesture
   * @param {number} next
   */
  stepTo(gesture, next) {
    const segment = loopSegment(gesture.cell, next);
    const hasMark = loopStateOf(this.host.game.marks, segment) === gesture.mark;
    gesture.cell = next;
    gesture.drag ??= hasMark ? "erasing" : "putting";
    if (gesture.drag === "putting") {
      return loopEdits(segment, gesture.mark);
    }
    return hasMark ? loopEdits(segment, "open") : [];
  }
}
