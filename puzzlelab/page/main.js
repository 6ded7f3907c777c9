// Starts the page, opens one puzzle at a time, and shows what stands around its board: the list,
// the rules, the clock and the messages. It runs after the scripts that it calls.

/**
 * @typedef {object} Lesson A kind's rules in words, as Python writes them into the page.
 * @property {string} goal
 * @property {string[]} rules
 * @property {string} advice
 * @property {string} example An SVG document.
 * @property {string} solved The same example, solved.
 */

/** @type {{puzzles: Puzzle[], lessons: Record<string, Lesson>}} */
const PAGE = JSON.parse(byId("data").textContent ?? "");
const COVER = /** @type {HTMLDialogElement} */ (byId("cover"));
const CLOCK_INTERVAL = 250; // milliseconds
const SECONDS_IN_A_MINUTE = 60;
const MINUTES_IN_AN_HOUR = 60;

const games = PAGE.puzzles.map((puzzle) => new Game(puzzle));

/** @type {{game: Game, board: Board}} The open puzzle. */
let current;

/**
 * Make a new SVG for a puzzle, and all else that its board is offered.
 * @param {Game} game
 * @returns {Host}
 */
function createHost(game) {
  const puzzle = game.puzzle;
  const stage = emptied("stage");
  stage.style.setProperty("--columns", String(puzzle.columns));
  stage.style.setProperty("--rows", String(puzzle.rows));
  const attributes = {
    id: "board",
    tabindex: 0,
    role: "application",
    "aria-label": `${puzzle.title}, ${puzzle.columns} columns and ${puzzle.rows} rows`,
    "aria-describedby": "instructions",
  };
  const svg = /** @type {SVGSVGElement} */ (addShape(stage, "svg", attributes));
  // A screen reader is told of the cursor's cell in words, so the shapes mean nothing to it.
  const layer = addShape(svg, "g", { "aria-hidden": "true" });
  return { puzzle, game, svg, layer, tools: emptied("tools"), ...createViewport(svg, game) };
}

/**
 * Put a puzzle on the screen, in place of any other.
 * @param {Game} game
 */
function openPuzzle(game) {
  game.listeners = [followMove];
  const host = createHost(game);
  current = { game, board: game.kind.createBoard(host) };
  game.setClock(isInView());

  showHeading(game.puzzle);
  showLesson(PAGE.lessons[game.puzzle.kind]);
  showHelp(game.kind.help);
  showList();
  showStorage();
  showPosition();
  byId("progress-note").textContent = "";
  attachHints(host, current.board, countHint);
  host.svg.focus({ preventScroll: true });
}

/**
 * Leave the open puzzle for another. The address names it, so that a reload stays there.
 * @param {number} index
 */
function choosePuzzle(index) {
  pauseAndSave();
  openPuzzle(games[index]);
  location.hash = String(index + 1);
  scrollTo(0, 0);
}

/** Open the next puzzle that is not solved, going round the list. */
function chooseNextPuzzle() {
  const here = games.indexOf(current.game);
  for (let step = 1; step < games.length; step++) {
    const index = (here + step) % games.length;
    if (!games[index].isSolved) {
      choosePuzzle(index);
      return;
    }
  }
}

/** Return the game of the puzzle that the address names, as in club.html#3, or the first. */
function gameInAddress() {
  const number = Number(location.hash.slice(1));
  return games[number - 1] ?? games[0];
}

/** Follow the browser's Back and Forward. */
function followAddress() {
  if (gameInAddress() !== current.game) {
    pauseAndSave();
    openPuzzle(gameInAddress());
  }
}

/** Show and save the game after a change. */
function followMove() {
  const game = current.game;
  const wasSolved = !byId("finish").hidden;
  game.setClock(isInView());
  showPosition();
  if (game.isSolved !== wasSolved) {
    showList();
  }
  saveGame();
}

/** @param {string} name */
function countHint(name) {
  if (!current.game.hintsSeen.has(name)) {
    current.game.hintsSeen.add(name);
    current.game.hintsUsed += 1;
    saveGame();
  }
}

function saveGame() {
  current.game.save();
  showStorage();
}

/** Stop the clock and save its time. Every move is saved already. */
function pauseAndSave() {
  const game = current.game;
  if (game.runningSince !== null && !game.isOutdated()) {
    game.setClock(false);
    saveGame();
  }
}

function isInView() {
  return !document.hidden && !COVER.open;
}

/** Run the clock only while the player can see the board. */
function followVisibility() {
  if (isInView()) {
    followOtherTabs(); // a tab that has slept may have missed their news
    current.game.setClock(true);
  } else {
    pauseAndSave();
  }
}

/** Let Pause cover the page, which then takes no move. */
function attachPause() {
  byId("pause").addEventListener("click", () => {
    COVER.showModal();
    followVisibility();
  });
  byId("resume").addEventListener("click", () => COVER.close());
  COVER.addEventListener("close", () => {
    followVisibility();
    byId("board").focus({ preventScroll: true });
  });
  /** @param {KeyboardEvent} event */
  const holdBack = (event) => COVER.open && event.stopImmediatePropagation();
  addEventListener("keydown", holdBack, { capture: true });
}

/** Take over what other tabs have saved, so that this one never writes older work over it. */
function followOtherTabs() {
  for (const game of games.filter((each) => each.isOutdated())) {
    game.load();
    showList();
    if (game === current.game) {
      game.setClock(isInView());
      byId("hint-close").click(); // the hint was for another board
      showStorage();
      showPosition();
    }
  }
}

// What stands around the board --------------------------------------------------------------------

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
 * @param {Game} game
 */
function finishText(game) {
  let hints = `${game.hintsUsed} hints`;
  if (game.hintsUsed === 0) {
    hints = "no hints";
  } else if (game.hintsUsed === 1) {
    hints = "1 hint";
  }
  return `in ${clockText(game.seconds())}, with ${hints}.`;
}

/** @param {Puzzle} puzzle */
function showHeading(puzzle) {
  const heading = emptied("heading");
  addWords(heading, "b", puzzle.title);
  addWords(heading, "span", ` ${sizeAndLevel(puzzle)}`, "quiet");
}

/** @param {Lesson} lesson */
function showLesson(lesson) {
  byId("goal").textContent = lesson.goal;
  byId("advice").textContent = lesson.advice;
  const list = emptied("numbered-rules");
  for (const rule of lesson.rules) {
    addWords(list, "li", rule);
  }
  const prefix = "data:image/svg+xml,";
  byId("example").setAttribute("src", prefix + encodeURIComponent(lesson.example));
  byId("example-solved").setAttribute("src", prefix + encodeURIComponent(lesson.solved));
}

/** @param {Kind["help"]} help */
function showHelp(help) {
  const list = emptied("instructions");
  for (const [gesture, meaning] of Object.entries(help)) {
    addWords(list, "dt", gesture);
    addWords(list, "dd", meaning);
  }
}

/** List the puzzles, with how far each has come. */
function showList() {
  const list = emptied("list");
  for (const [index, game] of games.entries()) {
    const button = addWords(addWords(list, "li", ""), "button", "");
    button.ariaCurrent = String(game === current.game);
    button.addEventListener("click", () => choosePuzzle(index));
    addWords(button, "span", String(index + 1), "list-number");
    const words = addWords(button, "span", "", "list-words");
    addWords(words, "span", game.puzzle.name);
    addWords(words, "small", `${game.puzzle.title} ${sizeAndLevel(game.puzzle)}`, "quiet");
    if (game.isSolved) {
      addWords(button, "small", "✓ solved", "list-solved");
    } else if (game.isBegun()) {
      addWords(button, "small", "begun", "quiet");
    }
  }
  const solved = games.filter((game) => game.isSolved);
  byId("solved-count").textContent = `${solved.length} of ${games.length} solved`;
  byId("puzzles").hidden = games.length === 1;
  byId("to-list").hidden = games.length === 1;
  byId("next").hidden = solved.length === games.length;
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

/**
 * Give an element some words. The same again would be painted, or read out, a second time.
 * @param {string} id
 * @param {string} words
 */
function setWords(id, words) {
  if (byId(id).textContent !== words) {
    byId(id).textContent = words;
  }
}

function showClock() {
  setWords("clock", clockText(current.game.seconds()));
}

/** Draw the marks, and say how the game stands. */
function showPosition() {
  const { game, board } = current;
  board.draw();
  showBroken(game.broken);
  showMoveButtons(game);
  showClock();
  byId("play").classList.toggle("is-solved", game.isSolved);
  byId("finish").hidden = !game.isSolved;
  if (game.isSolved) {
    byId("finish-words").textContent = finishText(game);
  }
}

/** Say if work is not being saved, or if saved work could not be read. */
function showStorage() {
  let words = "";
  if (!current.game.isSaved) {
    words = "This browser is not saving your work. Copy your progress before you leave.";
  } else if (current.game.wasDamaged) {
    words = "The saved work on this puzzle was damaged, so it starts afresh.";
  }
  setWords("storage-note", words);
}

/** Be light or dark as the system is, until the player chooses. page.css has the colours. */
function attachTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let choice = readStored("theme");
  const isDark = () => (choice === null ? system.matches : choice === "dark");

  function showTheme() {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    byId("theme").textContent = isDark() ? "Light" : "Dark";
  }

  showTheme();
  system.addEventListener("change", showTheme);
  byId("theme").addEventListener("click", () => {
    choice = isDark() ? "light" : "dark";
    writeStored("theme", choice);
    showTheme();
  });
}

// The start ---------------------------------------------------------------------------------------

ignoreSecondTaps();
attachTheme();
attachPause();
placeHintPanel();
holdBoardWhilePressed();
openPuzzle(gameInAddress());
attachMoveButtons(() => current.game);
byId("copy").addEventListener("click", () => copyProgress(current.game));
byId("paste").addEventListener("click", () => loadProgress(current.game));
byId("next").addEventListener("click", chooseNextPuzzle);
byId("to-list").addEventListener("click", () => byId("puzzles").focus());
byId("to-rules").addEventListener("click", () => byId("rules").focus());
document.addEventListener("visibilitychange", followVisibility);
addEventListener("pagehide", pauseAndSave);
addEventListener("hashchange", followAddress);
addEventListener("storage", followOtherTabs);
setInterval(showClock, CLOCK_INTERVAL);
