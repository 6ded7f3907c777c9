// A Masyu as the player meets it: lines and crosses made by a mouse, a finger, a pen or the keys.

const LOOP_HELP = {
  "Drag": "Draw from cell to cell, or erase along a line. Drag back to take steps back.",
  "Tap an edge": "Draw or erase one step between two cells.",
  "Right click, long press": "Cross an edge out.",
  "Arrows": "Move the cursor. With Shift they draw or erase.",
  "Enter": "Put the pen down, so that the arrows alone draw, and lift it again.",
  "X, then an arrow": "Make or remove a cross on that side.",
};

let loopIsColoured = false; // the choice holds for every Masyu of the page

/** @type {Kind["createBoard"]} */
function loopCreateBoard(host) {
  const picture = new LoopPicture(host);
  const keyboard = new LoopKeyboard(host, picture);
  new LoopPointer(host, (cell) => keyboard.followPointer(cell));

  const box = document.createElement("input");
  box.type = "checkbox";
  box.checked = loopIsColoured;
  box.addEventListener("change", () => {
    loopIsColoured = box.checked;
    picture.drawMarks(loopIsColoured);
  });
  addWords(host.tools, "label", "Colour each piece of line", "loop-switch").prepend(box);

  return {
    draw() {
      picture.drawMarks(loopIsColoured);
      picture.drawFaults();
    },
    point: (pointed) => picture.drawHint(pointed),
  };
}

KINDS.masyu = {
  broken: loopBroken,
  isComplete: loopIsComplete,
  ruledOut: loopRuledOut,
  cellsOf: pairOf,
  editsFor: (_puzzle, _marks, key, holds) => loopEdits(key, holds ? "line" : "cross"),
  write: loopWrite,
  read: loopRead,
  help: LOOP_HELP,
  createBoard: loopCreateBoard,
};

// Pointers ----------------------------------------------------------------------------------------

/**
 * @typedef {object} LoopGesture One press of a pointer, until it is lifted.
 * @property {LoopState} mark What it puts on or takes off: lines or crosses.
 * @property {PointerEvent} press
 * @property {Point} start
 * @property {Point} last Where the pointer was at its latest event.
 * @property {number} cell The cell that the drag has reached.
 * @property {{from: number, undoing: Edit[]}[]} trail The steps that it has drawn, in order.
 * @property {"putting" | "erasing" | null} drag Its first segment decides which. Null before that.
 * @property {boolean} hasWandered It has moved too far for a tap or a long press.
 * @property {boolean} isLong It has rested for long enough to show a cross.
 */

const LOOP_RIGHT_BUTTON = 2;
const LOOP_LONG_PRESS_MS = 450;
const LOOP_TREMBLE_PIXELS = 10;
// The rest are in cells.
const LOOP_LEAVING = 0.6; // from a cell's centre: past its edge, so a shaky hand draws no spurs
const LOOP_DEAD_CENTRE = 0.15; // a tap this near to a cell's centre means no edge
const LOOP_STRIDE = 0.1; // a fast drag is followed in steps of this length

/**
 * Return the direction in which a point lies most from a cell's centre, and how far that is.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {Point} point
 */
function loopBearing(puzzle, cell, point) {
  const centre = centreOf(puzzle, cell);
  const across = point.x - centre.x;
  const down = point.y - centre.y;
  if (Math.abs(across) >= Math.abs(down)) {
    const direction = across > 0 ? DIRECTIONS.ArrowRight : DIRECTIONS.ArrowLeft;
    return { direction, distance: Math.abs(across) };
  }
  const direction = down > 0 ? DIRECTIONS.ArrowDown : DIRECTIONS.ArrowUp;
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
    const svg = host.svg;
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
    this.gesture = null; // a second pointer ends what the first was doing
    const point = this.host.pointAt(event);
    const cell = cellAt(this.host.puzzle, point);
    const isRight = event.button === LOOP_RIGHT_BUTTON;
    if (cell === null || (event.button !== 0 && !isRight)) {
      return;
    }
    /** @type {LoopGesture} */
    const gesture = {
      mark: isRight || event.ctrlKey ? "cross" : "line", // a Mac's right click is Ctrl and click
      press: event,
      start: point,
      last: point,
      cell,
      trail: [],
      drag: null,
      hasWandered: false,
      isLong: false,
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
    const gesture = this.gesture;
    if (gesture?.press.pointerId !== event.pointerId) {
      return;
    }
    const { clientX, clientY } = gesture.press;
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > LOOP_TREMBLE_PIXELS) {
      gesture.hasWandered = true;
    }
    if (!gesture.hasWandered && event.pointerType !== "mouse") {
      return; // a finger that rests on an edge trembles across it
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
    const gesture = this.gesture;
    if (gesture?.press.pointerId !== event.pointerId) {
      return;
    }
    this.gesture = null;
    this.host.game.endStroke();
    const segment = this.pressedSegment(gesture);
    if (segment) {
      this.host.game.play(loopToggling(this.host.game.marks, segment, gesture.mark));
    }
  }

  /**
   * Show a cross if the pointer still rests where it came down. A drag may yet withdraw it.
   * @private
   * @param {LoopGesture} gesture
   */
  hold(gesture) {
    const segment = this.pressedSegment(gesture);
    if (segment && this.gesture === gesture) {
      gesture.isLong = true;
      const game = this.host.game;
      game.extendStroke(loopToggling(game.marks, segment, "cross"));
    }
  }

  /**
   * Return the segment across the edge on which a pointer rests, or null.
   * @private
   * @param {LoopGesture} gesture
   */
  pressedSegment(gesture) {
    if (gesture.drag || gesture.hasWandered || gesture.isLong) {
      return null;
    }
    const { direction, distance } = loopBearing(this.host.puzzle, gesture.cell, gesture.start);
    const other = nextCell(this.host.puzzle, gesture.cell, direction);
    if (other === null || distance < LOOP_DEAD_CENTRE) {
      return null;
    }
    return loopSegment(gesture.cell, other);
  }

  /**
   * Drag in a straight line to a point, through every cell on the way.
   * @private
   * @param {LoopGesture} gesture
   * @param {Point} to
   */
  follow(gesture, to) {
    const { puzzle, game } = this.host;
    const { left, top, right, bottom } = this.host.visible();
    const from = gesture.last;
    const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / LOOP_STRIDE);
    const edits = [];
    for (let stride = 1; stride <= strides; stride++) {
      // Outside what can be seen, a drag goes on along its edge.
      const x = from.x + ((to.x - from.x) * stride) / strides;
      const y = from.y + ((to.y - from.y) * stride) / strides;
      const point = {
        x: Math.min(Math.max(x, left), right),
        y: Math.min(Math.max(y, top), bottom),
      };
      const { direction, distance } = loopBearing(puzzle, gesture.cell, point);
      const next = nextCell(puzzle, gesture.cell, direction);
      if (next !== null && distance > LOOP_LEAVING) {
        edits.push(...this.stepTo(gesture, next));
      }
    }
    gesture.last = to;
    if (edits.length > 0) {
      game.extendStroke(edits);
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
    if (gesture.drag === null) {
      this.host.game.withdrawStroke(); // the cross of a finger that rested first
    }
    const from = gesture.cell;
    const segment = loopSegment(from, next);
    const state = loopStateOf(this.host.game.marks, segment);
    gesture.cell = next;
    gesture.drag ??= state === gesture.mark ? "erasing" : "putting";
    if (gesture.drag === "erasing") {
      return state === gesture.mark ? loopEdits(segment, "open") : [];
    }
    const last = gesture.trail.at(-1);
    if (last?.from === next) {
      gesture.trail.pop();
      return last.undoing;
    }
    gesture.trail.push({ from, undoing: loopEdits(segment, state) });
    return loopEdits(segment, gesture.mark);
  }
}

// Keys, and what a screen reader is told ----------------------------------------------------------

/**
 * Describe a cell, such as "row 2, column 3, white circle, line left and right, cross up".
 * @param {Game} game
 * @param {number} cell
 */
function loopDescribe(game, cell) {
  const puzzle = game.puzzle;
  const parts = [placeInWords(puzzle, cell)];
  if (cell in puzzle.clues) {
    parts.push(LOOP_CIRCLES[puzzle.clues[cell]]);
  }
  /** @type {Map<string, string[]>} */
  const directionsByMark = new Map();
  for (const direction of Object.values(DIRECTIONS)) {
    const other = nextCell(puzzle, cell, direction);
    if (other === null) {
      continue;
    }
    const segment = loopSegment(cell, other);
    const state = loopStateOf(game.marks, segment);
    if (state !== "open") {
      const isOnTrial = game.isOnTrial(state === "line" ? "chosen" : "crossed", segment);
      const mark = isOnTrial ? `trial ${state}` : state;
      directionsByMark.set(mark, [...(directionsByMark.get(mark) ?? []), direction.name]);
    }
  }
  for (const [mark, directions] of directionsByMark) {
    parts.push(`${mark} ${directions.join(" and ")}`);
  }
  return parts.join(", ");
}

class LoopKeyboard {
  /**
   * @param {Host} host
   * @param {LoopPicture} picture
   */
  constructor(host, picture) {
    this.host = host;
    this.picture = picture;
    this.cell = 0;
    /** @type {"move" | "draw" | "cross"} What an arrow key does. */
    this.mode = "move";
    listenToKeys(host.svg, (event) => this.useKey(event));
    host.svg.addEventListener("focus", () => this.announce(""));
  }

  /**
   * Put the cursor where a pointer is, and hide it until a key is pressed.
   * @param {number} cell
   */
  followPointer(cell) {
    this.cell = cell;
    this.mode = "move";
    this.picture.cursor.dataset.mode = "hidden";
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  useKey(event) {
    if (event.key in DIRECTIONS) {
      this.go(DIRECTIONS[event.key], event.shiftKey);
    } else if (event.key === "Enter") {
      this.mode = this.mode === "draw" ? "move" : "draw";
      this.announce(this.mode === "draw" ? "Pen down." : "Pen up.");
    } else if (keyName(event) === "X") {
      this.mode = this.mode === "cross" ? "move" : "cross";
      speak(this.mode === "cross" ? "Cross which way? Press an arrow." : "No cross.");
    } else if (event.key === "Escape" && this.mode !== "move") {
      this.mode = "move";
      this.announce("Pen up.");
    } else {
      return false;
    }
    this.picture.drawCursor(this.cell);
    this.picture.cursor.dataset.mode = this.mode;
    this.host.reveal([this.cell]);
    return true;
  }

  /**
   * Do what an arrow key asks for.
   * @private
   * @param {Direction} direction
   * @param {boolean} isShifted
   */
  go(direction, isShifted) {
    const { puzzle, game } = this.host;
    const next = nextCell(puzzle, this.cell, direction);
    if (next === null) {
      this.announce("Edge of the board.");
      return;
    }
    const segment = loopSegment(this.cell, next);
    if (this.mode === "cross") {
      this.mode = "move";
      game.play(loopToggling(game.marks, segment, "cross"));
      this.announce(game.marks.crossed.has(segment) ? "Crossed out." : "Cross removed.");
    } else if (this.mode === "draw" || isShifted) {
      this.cell = next;
      game.play(loopToggling(game.marks, segment, "line"));
      this.announce(game.marks.chosen.has(segment) ? "Drawn." : "Erased.");
    } else {
      this.cell = next;
      this.announce("");
    }
  }

  /**
   * Say what has happened, and then what the cursor is on.
   * @private
   * @param {string} news
   */
  announce(news) {
    const game = this.host.game;
    const sentences = [news, `${loopDescribe(game, this.cell)}.`];
    for (const fault of game.broken) {
      if (fault.cells.includes(this.cell)) {
        sentences.push(fault.message);
      }
    }
    speak(sentences.join(" ").trim());
  }
}
