// Starts the page, and opens its puzzles.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {{puzzles: Puzzle[]}} */
const PAGE = JSON.parse(byId("data").textContent ?? "");
/** @type {{host: Host, board: Board} | null} */
let current = null;

/** @param {Puzzle} puzzle */
function openPuzzle(puzzle) {
  const kind = KINDS[puzzle.kind];
  if (!kind) {
    return;
  }
  byId("stage").replaceChildren();
  for (const id of ["tools", "zoom", "hint-panel"]) {
    byId(id).replaceChildren();
  }
  const svg = /** @type {SVGSVGElement} */ (addShape(byId("stage"), "svg", { id: "board", tabindex: 0, role: "application" }));
  const viewport = createViewport(svg, puzzle, byId("zoom"));
  const layer = /** @type {SVGGElement} */ (addShape(svg, "g"));
  const game = new Game(noMarks());
  /** @type {Host} */
  const host = { puzzle, game, svg, layer, tools: byId("tools"), say: (words) => { byId("spoken").textContent = words; }, ...viewport };
  const board = kind.createBoard(host);
  current = { host, board };
  /** @param {Edit[] | null} edits */
  const show = (edits) => {
    const broken = kind.rules.broken(puzzle, game.marks);
    board.draw(edits, broken);
    byId("status").textContent = broken.map((each) => each.message).join(" ");
    byId("finish").hidden = !kind.rules.isSolved(puzzle, game.marks);
    byId("trial-accept").hidden = byId("trial-reject").hidden = !game.beforeTrial;
  };
  game.listeners.push(show);
  show(null);
  attachHints(host, board, kind.rules, byId("hint-panel"), () => {});
  byId("undo").onclick = () => game.undo();
  byId("redo").onclick = () => game.redo();
  byId("restart").onclick = () => game.replace(noMarks());
  byId("trial").onclick = () => game.beginTrial();
  byId("trial-accept").onclick = () => game.endTrial(true);
  byId("trial-reject").onclick = () => game.endTrial(false);
  svg.focus();
}

openPuzzle(PAGE.puzzles[0]);
