// What the page shows around the board: the list, the rules, the clock, and how the game stands.

/**
 * @typedef {object} Lesson A kind's rules in words, as Python writes them into the page.
 * @property {string} goal
 * @property {string[]} rules
 * @property {string} advice
 * @property {string} example An SVG document.
 * @property {string} solved The same example, solved.
 */

const WIDE_SCREEN = "(min-width: 54rem) and (min-height: 30.01rem)"; // as in page.css
const SECONDS_IN_A_MINUTE = 60;
const MINUTES_IN_AN_HOUR = 60;

/**
 * Write a time as 4:07, or as 1:04:07.
 * @param {number} time In seconds.
 */
function clockText(time) {
  const allMinutes = Math.floor(time / SECONDS_IN_A_MINUTE);
  const hours = Math.floor(allMinutes / MINUTES_IN_AN_HOUR);
  const minutes = String(allMinutes % MINUTES_IN_AN_HOUR);
  const seconds = String(Math.floor(time % SECONDS_IN_A_MINUTE)).padStart(2, "0");
  if (hours === 0) {
    return `${minutes}:${seconds}`;
  }
  return `${hours}:${minutes.padStart(2, "0")}:${seconds}`;
}

/** @param {Puzzle} puzzle */
function sizeAndLevel(puzzle) {
  return `${puzzle.columns}×${puzzle.rows}, ${puzzle.level}`;
}

/**
 * Say how long a puzzle took, and with how much help.
 * @param {Attempt} attempt
 */
function finishText(attempt) {
  let hints = `${attempt.hintsUsed} hints`;
  if (attempt.hintsUsed === 0) {
    hints = "no hints";
  } else if (attempt.hintsUsed === 1) {
    hints = "1 hint";
  }
  return `in ${clockText(attempt.seconds())}, with ${hints}.`;
}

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

/** @param {Puzzle} puzzle */
function showHeading(puzzle) {
  const heading = renewElement("heading");
  addWords(heading, "b", puzzle.title);
  addWords(heading, "span", ` ${sizeAndLevel(puzzle)}`, "quiet");
}

/** @param {Lesson} lesson */
function showLesson(lesson) {
  byId("goal").textContent = lesson.goal;
  byId("advice").textContent = lesson.advice;
  const list = renewElement("numbered-rules");
  for (const rule of lesson.rules) {
    addWords(list, "li", rule);
  }
  const prefix = "data:image/svg+xml,";
  byId("example").setAttribute("src", prefix + encodeURIComponent(lesson.example));
  byId("example-solved").setAttribute("src", prefix + encodeURIComponent(lesson.solved));
}

/**
 * List the puzzles, with how far each has come.
 * @param {Attempt[]} attempts
 * @param {Attempt} open
 * @param {(index: number) => void} onChoice
 */
function showList(attempts, open, onChoice) {
  const list = byId("list");
  list.replaceChildren();
  for (const [index, attempt] of attempts.entries()) {
    const button = addWords(addWords(list, "li", ""), "button", "");
    button.ariaCurrent = String(attempt === open);
    button.addEventListener("click", () => onChoice(index));
    addWords(button, "span", String(index + 1), "list-number");
    const words = addWords(button, "span", "", "list-words");
    addWords(words, "span", attempt.puzzle.name);
    addWords(words, "small", `${attempt.puzzle.title} ${sizeAndLevel(attempt.puzzle)}`, "quiet");
    if (attempt.isSolved) {
      addWords(button, "small", "✓ solved", "list-solved");
    } else if (attempt.isBegun()) {
      addWords(button, "small", "begun", "quiet");
    }
  }
  const solved = attempts.filter((attempt) => attempt.isSolved);
  byId("solved-count").textContent = `${solved.length} of ${attempts.length} solved`;
  byId("puzzles").hidden = attempts.length === 1;
  byId("to-list").hidden = attempts.length === 1;
  byId("next").hidden = solved.length === attempts.length;
}

/**
 * Name the broken rules, each once.
 * @param {Broken[]} broken
 */
function showBroken(broken) {
  /** @type {Map<number, string>} */
  const messageOfRule = new Map();
  for (const { rule, message } of broken) {
    if (!messageOfRule.has(rule)) {
      messageOfRule.set(rule, message);
    }
  }
  const messages = [...messageOfRule.values()];
  const status = byId("status");
  if (status.textContent === messages.join("")) {
    return; // or a screen reader would repeat them at every move
  }
  status.replaceChildren();
  for (const message of messages) {
    addWords(status, "p", message);
  }
}

/** @param {Attempt} attempt */
function showClock(attempt) {
  byId("clock").textContent = clockText(attempt.seconds());
}

/**
 * Bring the buttons and the finish up to date.
 * @param {Attempt} attempt
 */
function showStanding(attempt) {
  const game = attempt.game;
  // Unlike a disabled button, these keep the keyboard's focus.
  byId("undo").ariaDisabled = String(game.done.length === 0);
  byId("redo").ariaDisabled = String(game.undone.length === 0);

  const isOnTrial = game.beforeTrial !== null;
  byId("trial").hidden = isOnTrial;
  byId("trial-accept").hidden = !isOnTrial;
  byId("trial-reject").hidden = !isOnTrial;
  byId("play").classList.toggle("is-on-trial", isOnTrial);

  byId("play").classList.toggle("is-solved", attempt.isSolved);
  byId("finish").hidden = !attempt.isSolved;
  if (attempt.isSolved) {
    byId("finish-words").textContent = finishText(attempt);
    showClock(attempt);
  }
}

/**
 * Say if work is not being saved, or if saved work could not be read.
 * @param {Attempt} attempt
 * @param {boolean} isSaving
 */
function showStorage(attempt, isSaving) {
  let words = "";
  if (!isSaving) {
    words = "This browser is not saving your work. Copy your progress before you leave.";
  } else if (attempt.wasDamaged) {
    words = "The saved work on this puzzle was damaged, so it starts afresh.";
  }
  const note = byId("storage-note");
  if (note.textContent !== words) {
    note.textContent = words;
  }
}
