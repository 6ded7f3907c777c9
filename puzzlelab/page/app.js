// Starts the page, opens one puzzle at a time, and follows each move. This script runs last.

/** @type {{puzzles: Puzzle[], lessons: Record<string, Lesson>}} */
const PAGE = JSON.parse(byId("data").textContent ?? "");
const CLOCK_INTERVAL = 250; // milliseconds

const attempts = PAGE.puzzles.map((puzzle) => new Attempt(puzzle));

/** @type {{attempt: Attempt, host: Host, board: Board}} The open puzzle. */
let current;

/**
 * Make a new SVG for a puzzle, and all else that its board is offered.
 * @param {Attempt} attempt
 * @returns {Host}
 */
function createHost({ puzzle, game }) {
  const stage = renewElement("stage");
  stage.style.setProperty("--columns", String(puzzle.columns));
  stage.style.setProperty("--rows", String(puzzle.rows));
  const label = `${puzzle.title}, ${puzzle.columns} columns and ${puzzle.rows} rows`;
  const attributes = { id: "board", tabindex: 0, role: "application", "aria-label": label };
  const svg = /** @type {SVGSVGElement} */ (addShape(stage, "svg", attributes));
  const viewport = createViewport(svg, puzzle, renewElement("zoom"), game);
  return {
    puzzle,
    game,
    svg,
    layer: /** @type {SVGGElement} */ (addShape(svg, "g")),
    tools: renewElement("tools"),
    help: renewElement("instructions"),
    say: speak,
    pointAt: (event) => viewport.pointAt(event),
    reveal: (cell) => viewport.reveal(cell),
    isPanning: () => viewport.isPanning(),
  };
}

/**
 * Put a puzzle on the screen, in place of any other.
 * @param {Attempt} attempt
 */
function openPuzzle(attempt) {
  const { puzzle, game, rules } = attempt;
  game.listeners = [followMove];
  const host = createHost(attempt);
  const board = KINDS[puzzle.kind].createBoard(host);
  current = { attempt, host, board };
  attempt.setClock(!document.hidden);

  showHeading(puzzle);
  showLesson(PAGE.lessons[puzzle.kind]);
  showList(attempts, attempt, choosePuzzle);
  showClock(attempt);
  showStorage(attempt, canStore());
  showPosition(null);
  byId("progress-note").textContent = "";
  attachHints(host, board, rules, renewElement("hint-panel"), countHint);
  host.svg.focus({ preventScroll: true });
}

/**
 * Leave the open puzzle for another. The address names it, so that a reload stays there.
 * @param {number} index
 */
function choosePuzzle(index) {
  pauseAndSave();
  openPuzzle(attempts[index]);
  location.hash = String(index + 1);
  scrollTo(0, 0);
}

/** Open the next puzzle that is not solved, going round the list. */
function chooseNextPuzzle() {
  const here = attempts.indexOf(current.attempt);
  for (let step = 1; step < attempts.length; step++) {
    const index = (here + step) % attempts.length;
    if (!attempts[index].isSolved) {
      choosePuzzle(index);
      return;
    }
  }
}

/** Return the attempt at the puzzle that the address names, as in club.html#3, or the first. */
function attemptInAddress() {
  const number = Number(location.hash.slice(1));
  return attempts[number - 1] ?? attempts[0];
}

/** Follow the browser's Back and Forward. */
function followAddress() {
  if (attemptInAddress() !== current.attempt) {
    pauseAndSave();
    openPuzzle(attemptInAddress());
  }
}

/**
 * Draw the marks, and say how the game stands.
 * @param {Edit[] | null} edits
 */
function showPosition(edits) {
  const { attempt, board } = current;
  const broken = attempt.rules.broken(attempt.puzzle, attempt.game.marks);
  board.draw(edits, broken);
  showBroken(broken);
  showStanding(attempt);
}

/**
 * Judge, show and save the game after a change.
 * @param {Edit[] | null} edits
 */
function followMove(edits) {
  const attempt = current.attempt;
  const wasSolved = attempt.isSolved;
  attempt.isSolved = attempt.rules.isSolved(attempt.puzzle, attempt.game.marks);
  attempt.setClock(true);
  showPosition(edits);
  if (attempt.isSolved !== wasSolved) {
    showList(attempts, attempt, choosePuzzle);
  }
  showStorage(attempt, attempt.save());
}

function countHint() {
  const attempt = current.attempt;
  if (!attempt.isSolved) {
    attempt.hintsUsed += 1;
    showStorage(attempt, attempt.save());
  }
}

/** Stop the clock and save its time. Every move is saved already. */
function pauseAndSave() {
  const attempt = current.attempt;
  if (attempt.runningSince !== null) {
    attempt.setClock(false);
    attempt.save();
  }
}

function followVisibility() {
  if (document.hidden) {
    pauseAndSave();
  } else {
    current.attempt.setClock(true);
  }
}

/**
 * Take over what another tab has saved, so that this one never writes older work over it.
 * @param {StorageEvent} event
 */
function followOtherTab(event) {
  for (const [index, old] of attempts.entries()) {
    if (event.key === STORAGE_PREFIX + old.puzzle.id) {
      attempts[index] = new Attempt(old.puzzle);
      if (old === current.attempt) {
        openPuzzle(attempts[index]);
      } else {
        showList(attempts, current.attempt, choosePuzzle);
      }
    }
  }
}

attachTheme();
placeHintPanel();
holdBoardWhilePressed();
openPuzzle(attemptInAddress());
attachControls(() => current.attempt);
byId("next").addEventListener("click", chooseNextPuzzle);
document.addEventListener("visibilitychange", followVisibility);
addEventListener("pagehide", pauseAndSave);
addEventListener("hashchange", followAddress);
addEventListener("storage", followOtherTab);
setInterval(() => showClock(current.attempt), CLOCK_INTERVAL);
