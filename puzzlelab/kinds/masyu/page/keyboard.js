// Plays a Masyu by keys, and tells a screen reader what is under the cursor.

/** @type {Record<string, LoopDirection>} */
const LOOP_ARROWS = {
  ArrowUp: LOOP_DIRECTIONS.up,
  ArrowRight: LOOP_DIRECTIONS.right,
  ArrowDown: LOOP_DIRECTIONS.down,
  ArrowLeft: LOOP_DIRECTIONS.left,
};

/**
 * Describe a cell, such as "row 2, column 3, white circle, line left and right, cross up".
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @param {number} cell
 */
function loopDescribe(puzzle, game, cell) {
  const parts = [loopPlace(puzzle, cell)];
  if (cell in puzzle.clues) {
    parts.push(LOOP_CIRCLES[puzzle.clues[cell]]);
  }
  /** @type {Map<string, string[]>} */
  const directionsByMark = new Map();
  for (const direction of Object.values(LOOP_DIRECTIONS)) {
    const other = loopNextCell(puzzle, cell, direction);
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
    /** @type {Broken[]} */
    this.broken = [];
  }

  listen() {
    this.host.svg.addEventListener("keydown", (event) => this.press(event));
    this.host.svg.addEventListener("focus", () => this.announce(""));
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
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (event.key in LOOP_ARROWS) {
      this.go(LOOP_ARROWS[event.key], event.shiftKey);
    } else if (event.key === "Enter") {
      this.mode = this.mode === "draw" ? "move" : "draw";
      this.announce(this.mode === "draw" ? "Pen down." : "Pen up.");
    } else if (event.key.toLowerCase() === "x") {
      this.mode = this.mode === "cross" ? "move" : "cross";
      this.host.say(this.mode === "cross" ? "Cross which way? Press an arrow." : "No cross.");
    } else if (event.key === "Escape" && this.mode !== "move") {
      this.mode = "move";
      this.announce("Pen up.");
    } else {
      return;
    }
    event.preventDefault();
    this.picture.drawCursor(this.cell);
    this.picture.cursor.dataset.mode = this.mode;
    this.host.reveal(this.cell);
  }

  /**
   * Do what an arrow key asks for.
   * @private
   * @param {LoopDirection} direction
   * @param {boolean} isShifted
   */
  go(direction, isShifted) {
    const next = loopNextCell(this.host.puzzle, this.cell, direction);
    if (next === null) {
      this.announce("Edge of the board.");
      return;
    }
    const segment = loopSegment(this.cell, next);
    if (this.mode === "cross") {
      this.mode = "move";
      const state = loopToggle(this.host.game, segment, "cross");
      this.announce(state === "open" ? "Cross removed." : "Crossed out.");
    } else if (this.mode === "draw" || isShifted) {
      this.cell = next;
      const state = loopToggle(this.host.game, segment, "line");
      this.announce(state === "open" ? "Erased." : "Drawn.");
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
    const { puzzle, game } = this.host;
    const sentences = [news, `${loopDescribe(puzzle, game, this.cell)}.`];
    for (const fault of this.broken) {
      if (fault.cells.includes(this.cell)) {
        sentences.push(fault.message);
      }
    }
    this.host.say(sentences.join(" ").trim());
  }
}
