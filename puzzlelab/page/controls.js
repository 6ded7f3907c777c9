// What the page's own buttons and keys do to the open puzzle. A board has further keys.

/** @param {Game} game */
function restartGame(game) {
  game.endTrial(true);
  game.replace(noMarks());
  speak("The board is cleared. Undo brings it back.");
}

/** @param {Game} game */
function beginOrAcceptTrial(game) {
  if (game.beforeTrial) {
    game.endTrial(true);
    speak("The trial is accepted.");
  } else {
    game.beginTrial();
    speak("A trial has begun.");
  }
}

/** @param {Game} game */
function rejectTrial(game) {
  if (game.beforeTrial) {
    game.endTrial(false);
    speak("The trial is taken back.");
  }
}

/** @param {Game} game */
function undoMove(game) {
  speak(game.done.length > 0 ? "Undone." : "There is nothing to undo.");
  game.undo();
}

/** @param {Game} game */
function redoMove(game) {
  speak(game.undone.length > 0 ? "Redone." : "There is nothing to redo.");
  game.redo();
}

/** @type {Record<string, (game: Game) => void>} By the button's id. */
const BUTTON_ACTIONS = {
  undo: undoMove,
  redo: redoMove,
  restart: restartGame,
  trial: beginOrAcceptTrial,
  "trial-accept": beginOrAcceptTrial,
  "trial-reject": rejectTrial,
};

/** @type {Record<string, (game: Game) => void>} By the name that shortcutName gives. */
const SHORTCUT_ACTIONS = {
  "Ctrl+Z": undoMove,
  "Ctrl+Y": redoMove,
  "Ctrl+Shift+Z": redoMove,
  "Shift+R": restartGame,
  T: beginOrAcceptTrial,
  "Shift+T": rejectTrial,
};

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

/**
 * Put the progress into the text box, and on the clipboard if the browser allows that.
 * @param {Attempt} attempt
 */
async function copyProgress(attempt) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("progress-text"));
  box.value = attempt.rules.write(attempt.puzzle, attempt.game.marks);
  try {
    await navigator.clipboard.writeText(box.value);
    byId("progress-note").textContent = "Copied.";
  } catch {
    box.select();
    byId("progress-note").textContent = "The text is selected: copy it from the box.";
  }
}

/**
 * Put the text box's progress on the board, as one move. A faulty text changes nothing.
 * @param {Attempt} attempt
 */
function pasteProgress(attempt) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("progress-text"));
  const note = byId("progress-note");
  if (box.value.trim() === "") {
    note.textContent = "Paste your progress into the box first.";
    return;
  }
  let marks;
  try {
    marks = attempt.rules.read(attempt.puzzle, box.value);
  } catch (error) {
    note.textContent = `Not loaded: ${/** @type {Error} */ (error).message}`;
    return;
  }
  attempt.game.replace(marks);
  note.textContent = "Loaded. Undo brings back what was there.";
}

/**
 * Make the buttons and keys work.
 * @param {() => Attempt} openAttempt Returns the attempt that is on the screen.
 */
function attachControls(openAttempt) {
  for (const [id, action] of Object.entries(BUTTON_ACTIONS)) {
    const button = byId(id);
    button.addEventListener("click", (event) => {
      action(openAttempt().game);
      // Typing goes on at the board, unless the player has come to the button by the keyboard.
      const isByPointer = event.detail > 0;
      if (isByPointer || button.hidden) {
        byId("board").focus({ preventScroll: true });
      }
    });
  }
  document.addEventListener("keydown", (event) => {
    const action = SHORTCUT_ACTIONS[shortcutName(event)];
    if (action && !event.defaultPrevented && event.target !== byId("progress-text")) {
      event.preventDefault();
      action(openAttempt().game);
    }
  });
  byId("copy").addEventListener("click", () => copyProgress(openAttempt()));
  byId("paste").addEventListener("click", () => pasteProgress(openAttempt()));
  byId("to-list").addEventListener("click", () => byId("puzzles").focus());
  byId("to-rules").addEventListener("click", () => byId("rules").focus());
}
