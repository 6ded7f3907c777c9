// Shows a hint stage by stage: its buttons and words in the panel, and its drawing on the board.

const HINT_LETTER_OFFSET = 0.33; // how far left and up of a cell's centre its letter is
const HINT_LETTER_SCALE = 0.85; // of a badge, so that it stays clear of a chain's numbers
const HINT_LETTER_SIZE = 0.34;
const HINT_SQUARE_SIDE = 0.4;
const HINT_BROKEN_SIDE = 0.88;
const HINT_CROSSING_RADIUS = 0.11;

/**
 * Make the panel serve a puzzle that has just been opened, in place of any other.
 * @param {Host} host
 * @param {Board} board
 * @param {(name: string) => void} onHintUsed
 */
function attachHints(host, board, onHintUsed) {
  // A fresh copy has none of the last puzzle's listeners.
  byId("hint-buttons").replaceWith(byId("hint-buttons").cloneNode(true));
  const buttons = byId("hint-buttons");
  const onward = byId("hint-next");
  const back = byId("hint-back");
  const close = byId("hint-close");
  const words = byId("hint-words");
  const drawing = new HintDrawing(host, board);
  /** @type {StagedHint | null} */
  let hint = null;
  let stageNumber = 0;

  function showStage() {
    const stage = hint?.stages[stageNumber];
    const hadFocus = buttons.contains(document.activeElement);
    onward.textContent = stage ? stage.next : "Hint";
    back.hidden = stageNumber === 0;
    close.hidden = !hint?.edits.length;
    if (hadFocus && document.activeElement?.matches("[hidden], body")) {
      onward.focus();
    }
    words.replaceChildren();
    if (!stage) {
      drawing.clear();
      return;
    }
    writeStage(words, stage);
    words.scrollTop = 0;
    drawing.draw(stage);
    const news = (stage.pointed ?? []).filter((pair) => pair.role !== "premise");
    const newCells = news.flatMap((pair) => host.game.kind.cellsOf(pair.key));
    host.reveal([...stage.cells, ...newCells, ...(stage.step?.squares ?? [])], { enlarge: true });
    speak(spokenStage(host.puzzle, stage));
  }

  function goOn() {
    if (!hint) {
      hint = hintFor(host.game);
      if (hint.name) {
        onHintUsed(hint.name);
      }
      showStage();
    } else if (stageNumber + 1 < hint.stages.length) {
      stageNumber += 1;
      showStage();
    } else {
      host.game.play(hint.edits);
      dismiss();
    }
  }

  function goBack() {
    stageNumber -= 1;
    showStage();
  }

  function dismiss() {
    if (hint) {
      hint = null;
      stageNumber = 0;
      showStage();
    }
  }

  /** @param {KeyboardEvent} event */
  function useKey(event) {
    const action = { H: goOn, ESCAPE: dismiss }[keyName(event)];
    if (!action || event.repeat) {
      return false;
    }
    action();
    return true;
  }

  onward.addEventListener("click", goOn);
  back.addEventListener("click", goBack);
  close.addEventListener("click", dismiss);
  listenToKeys(host.svg, useKey);
  host.game.listeners.push(dismiss);
  showStage();
}

/**
 * Write a stage's heading and text, and the numbered chain of a supposition.
 * @param {HTMLElement} parent
 * @param {Stage} stage
 */
function writeStage(parent, stage) {
  addWords(parent, "strong", stage.heading).id = "hint-heading";
  addWords(parent, "p", stage.text).id = "hint-text";
  const chain = stage.step?.chain;
  if (chain) {
    const list = addWords(parent, "ol", "");
    list.id = "hint-chain";
    for (const link of chain) {
      addWords(list, "li", link.text);
    }
  }
}

/**
 * Word a stage for a screen reader, which must be told where each letter stands.
 * @param {Puzzle} puzzle
 * @param {Stage} stage
 */
function spokenStage(puzzle, stage) {
  const sentences = [`${stage.heading}.`, stage.text];
  for (const [index, link] of (stage.step?.chain ?? []).entries()) {
    sentences.push(`${index + 1}. ${link.text}`);
  }
  for (const [letter, cell] of Object.entries(stage.step?.letters ?? {})) {
    sentences.push(`${letter} is at ${placeInWords(puzzle, cell)}.`);
  }
  return sentences.join(" ");
}

/** What a stage adds to any board: shading, letters and a path. The board draws the pairs. */
class HintDrawing {
  /**
   * @param {Host} host
   * @param {Board} board
   */
  constructor(host, board) {
    this.puzzle = host.puzzle;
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
      addSquare(this.below, centreOf(this.puzzle, cell), 1, "hint-shade");
    }
    this.board.point(stage.pointed ?? []);
    if (stage.step) {
      (stage.step.chain ?? [stage.step]).forEach((part) => this.drawStep(part));
      this.drawLetters(stage.step.letters);
    }
  }

  /**
   * @private
   * @param {Step} step
   */
  drawStep(step) {
    for (const cell of step.squares ?? []) {
      const { x, y } = cornerOf(this.puzzle, cell);
      addSquare(this.below, { x: x + 1, y: y + 1 }, HINT_SQUARE_SIDE, "hint-square");
    }
    for (const stride of step.path ?? []) {
      this.drawStride(stride);
    }
    for (const cell of step.broken ?? []) {
      addSquare(this.above, centreOf(this.puzzle, cell), HINT_BROKEN_SIDE, "hint-broken");
    }
  }

  /**
   * @private
   * @param {Step["letters"]} letters
   */
  drawLetters(letters) {
    for (const [letter, cell] of Object.entries(letters)) {
      const { x, y } = centreOf(this.puzzle, cell);
      const place = `${x - HINT_LETTER_OFFSET} ${y - HINT_LETTER_OFFSET}`;
      const transform = `translate(${place}) scale(${HINT_LETTER_SCALE})`;
      const group = addShape(this.above, "g", { class: "hint-letter", transform });
      addBadge(group, letter, { x: 0, y: 0, size: HINT_LETTER_SIZE });
    }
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
}
