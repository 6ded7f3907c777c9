// The panel of hints: its buttons, and the words of the present stage. hint_choice.js chooses a
// hint, hint_stages.js puts it into stages, and hint_drawing.js draws one on the board.

/**
 * Fill the panel of hints for a puzzle that has just been opened.
 * @param {Host} host
 * @param {Board} board
 * @param {Rules} rules
 * @param {HTMLElement} panel
 * @param {() => void} onHintUsed
 */
function attachHints(host, board, rules, panel, onHintUsed) {
  // The buttons come first, so that they stay under the finger as the words change.
  const buttons = addHintElement(panel, "div", "hint-buttons");
  const onward = addHintButton(buttons, "hint-next", "Hint");
  const back = addHintButton(buttons, "hint-back", "Back");
  const close = addHintButton(buttons, "hint-close", "Close");
  const words = addHintElement(panel, "div", "hint-words");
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
    // The first cell matters most, so it is the last to be brought into view.
    for (const cell of [...stage.cells].reverse()) {
      host.reveal(cell);
    }
    host.say(spokenStage(host.puzzle, stage));
  }

  function goOn() {
    if (!hint) {
      hint = hintFor(host.puzzle, rules, host.game.marks);
      if (hint.helps) {
        onHintUsed();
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
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) {
      return;
    }
    if (event.key.toLowerCase() === "h") {
      goOn();
    } else if (event.key === "Escape") {
      dismiss();
    }
  }

  onward.title = "H";
  close.title = "Escape";
  onward.addEventListener("click", goOn);
  back.addEventListener("click", goBack);
  close.addEventListener("click", dismiss);
  host.svg.addEventListener("keydown", onKey);
  buttons.addEventListener("keydown", onKey);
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
  const chain = stage.step?.supposition?.chain;
  if (chain) {
    const list = addHintElement(parent, "ol", "hint-chain");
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
  for (const [index, link] of (stage.step?.supposition?.chain ?? []).entries()) {
    sentences.push(`${index + 1}. ${link.text}`);
  }
  for (const [letter, cell] of Object.entries(stage.step?.letters ?? {})) {
    sentences.push(`${letter} is at ${placeInWords(puzzle, cell)}.`);
  }
  return sentences.join(" ");
}

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} id
 */
function addHintElement(parent, tag, id) {
  const element = addWords(parent, tag, "");
  element.id = id;
  return element;
}

/**
 * @param {HTMLElement} parent
 * @param {string} id
 * @param {string} label
 */
function addHintButton(parent, id, label) {
  const button = addHintElement(parent, "button", id);
  button.setAttribute("type", "button");
  button.textContent = label;
  return button;
}
