// Chooses the hint for a board from the steps that hint_data.py has worked out, and puts it
// into stages, each of which gives away more. It only looks marks up and deduces nothing. This
// never touches the document.

/** @typedef {string} Claim "3,7" says that a pair is in the solution, "-3,7" that it is not. */

/**
 * @typedef {object} Stride A straight piece of a path between the corners of cells.
 * @property {[number, number]} start A row and a column, from 0.
 * @property {[number, number]} end
 * @property {boolean} isCrossing Whether it counts as crossing a line.
 */

/**
 * @typedef {object} Supposition
 * @property {Claim} guess
 * @property {{text: string, gives: Claim[]}[]} chain What follows. The last link breaks a rule.
 * @property {number[]} broken The cells at which it does.
 */

/**
 * @typedef {object} Step One argument. It holds on any board that has what it needs.
 * @property {string} technique
 * @property {string} text
 * @property {Claim[]} needs Its premises, clues apart. Earlier steps give them all.
 * @property {Claim[]} gives
 * @property {Record<string, number>} letters The cell that each letter of the text stands for.
 * @property {number[]} [clues] The cells of the clues that it uses without naming them.
 * @property {Stride[]} [path] The path whose crossings it counts.
 * @property {number[]} [squares] The gaps that it calls marked, by the cell at their top left.
 * @property {Supposition} [supposition]
 */

/**
 * @typedef {object} HintData
 * @property {Key[]} certain Pairs that every solution has.
 * @property {Key[]} optional The other pairs that a solution may have.
 * @property {Step[]} steps In the order of one way through the puzzle.
 */

/**
 * @typedef {object} Stage What is said and drawn at one moment of a hint.
 * @property {string} heading
 * @property {string} text
 * @property {string} next The words on the button that leads on.
 * @property {number[]} cells These are shaded.
 * @property {Pointed[]} [pointed]
 * @property {Step} [step] Its letters, path and chain are shown.
 */

/**
 * @typedef {object} StagedHint
 * @property {Stage[]} stages
 * @property {Edit[]} edits What the button of the last stage does.
 * @property {boolean} helps If not, it does not count as a hint used.
 */

const NO_FORCED_STEP =
  "This puzzle has several solutions, and the page knows no further step that holds in all of " +
  "them. It sees no mistake, but cannot tell whether your own choices fit together. " +
  "Try a move in a trial, or give your progress to puzzlelab hint.";

// Choosing the steps ------------------------------------------------------------------------------

/**
 * @param {Claim} claim
 * @returns {{key: Key, holds: boolean}}
 */
function readClaim(claim) {
  const holds = !claim.startsWith("-");
  return { key: holds ? claim : claim.slice(1), holds };
}

/**
 * Find the marks that no solution has.
 * @param {Game} game
 * @returns {Pointed[]}
 */
function findWrongMarks({ puzzle, marks }) {
  const certain = new Set(puzzle.hints.certain);
  const optional = new Set(puzzle.hints.optional);
  /** @type {Pointed[]} */
  const wrong = [];
  for (const key of marks.chosen) {
    if (!certain.has(key) && !optional.has(key)) {
      wrong.push({ key, holds: true, role: "mistake" });
    }
  }
  for (const key of marks.crossed) {
    if (certain.has(key)) {
      wrong.push({ key, holds: false, role: "mistake" });
    }
  }
  return wrong;
}

/**
 * Return a test of whether a claim can be read off a board that has no mistake.
 * @param {Game} game
 * @returns {(claim: Claim) => boolean}
 */
function claimsOnBoard({ kind, marks }) {
  // A value that is written in a cell rules out all the others there, without any cross.
  const filled = new Set();
  for (const key of marks.chosen) {
    const cells = kind.cellsOf(key);
    if (cells.length === 1) {
      filled.add(cells[0]);
    }
  }
  return (claim) => {
    const { key, holds } = readClaim(claim);
    if (holds) {
      return marks.chosen.has(key);
    }
    return marks.crossed.has(key) || kind.cellsOf(key).every((cell) => filled.has(cell));
  };
}

/**
 * Choose the steps of the next hint, in the order in which to tell them. There may be none.
 *
 * The goal is the first step that still has something to write. All that earlier steps write is
 * then on the board, so it can lack only eliminations. One that it does not need is not told.
 * @param {Step[]} steps
 * @param {(claim: Claim) => boolean} isOnBoard
 * @returns {Step[]}
 */
function chooseSteps(steps, isOnBoard) {
  /** @param {Step} step */
  const lacking = (step) => step.gives.filter((claim) => !isOnBoard(claim));
  const toWrite = steps.find((step) => lacking(step).some((claim) => readClaim(claim).holds));
  // With several solutions, the steps may end in suppositions that only rule something out.
  const goal = toWrite ?? steps.find((step) => step.supposition && lacking(step).length > 0);
  if (!goal) {
    return [];
  }
  const needed = withWhatItNeeds(goal, steps, isOnBoard);
  // A supposition is enough for one hint.
  const supposition = needed.find((step) => step.supposition);
  return supposition ? withWhatItNeeds(supposition, steps, isOnBoard) : needed;
}

/**
 * Return a step after the earlier ones that give those of its premises that the board lacks.
 * @param {Step} goal
 * @param {Step[]} steps
 * @param {(claim: Claim) => boolean} isOnBoard
 * @returns {Step[]}
 */
function withWhatItNeeds(goal, steps, isOnBoard) {
  /** @type {Map<Claim, Step>} */
  const firstToGive = new Map();
  for (const step of steps) {
    for (const claim of step.gives) {
      if (!firstToGive.has(claim)) {
        firstToGive.set(claim, step);
      }
    }
  }
  const needed = new Set([goal]);
  // The set grows as it is read.
  for (const step of needed) {
    for (const claim of step.needs) {
      if (!isOnBoard(claim)) {
        needed.add(/** @type {Step} */ (firstToGive.get(claim)));
      }
    }
  }
  return steps.filter((step) => needed.has(step));
}

// Putting them into stages ------------------------------------------------------------------------

/**
 * Return the hint for a game: a mistake if there is one, or else the next step.
 * @param {Game} game
 * @returns {StagedHint}
 */
function hintFor(game) {
  if (game.isSolved) {
    return remarkAsHint("Solved", "There is nothing left to do.");
  }
  const wrong = findWrongMarks(game);
  if (wrong.length > 0) {
    return hintAtWrongMarks(game, wrong);
  }
  // With several solutions, marks may each be possible and still break a rule together.
  const [broken] = game.broken;
  if (broken) {
    const stage = { heading: "Mistake", text: broken.message, next: "Close", cells: broken.cells };
    return { stages: [stage], edits: [], helps: true };
  }
  const isOnBoard = claimsOnBoard(game);
  const steps = chooseSteps(game.puzzle.hints.steps, isOnBoard);
  if (steps.length === 0) {
    return remarkAsHint("No step to show", NO_FORCED_STEP);
  }
  const news = steps.flatMap((step) => step.gives).filter((claim) => !isOnBoard(claim));
  const edits = [];
  for (const { key, holds } of news.map(readClaim)) {
    edits.push(...game.kind.editsFor(game.puzzle, game.marks, key, holds));
  }
  return { stages: stagesOfSteps(game, steps, isOnBoard), edits, helps: true };
}

/**
 * @param {string} heading
 * @param {string} text
 * @returns {StagedHint}
 */
function remarkAsHint(heading, text) {
  return { stages: [{ heading, text, next: "Close", cells: [] }], edits: [], helps: false };
}

/**
 * Say that there are mistakes, then show them, then remove them.
 * @param {Game} game
 * @param {Pointed[]} wrong
 * @returns {StagedHint}
 */
function hintAtWrongMarks({ puzzle, kind }, wrong) {
  const cells = wrong.flatMap((mark) => kind.cellsOf(mark.key));
  const isOne = wrong.length === 1;
  const heading = isOne ? "Mistake" : "Mistakes";
  const count = isOne ? "One of your marks is" : `${wrong.length} of your marks are`;
  const which = isOne ? "It is" : "The first is";
  const place = kind.cellsOf(wrong[0].key).map((cell) => placeInWords(puzzle, cell));
  return {
    stages: [
      { heading, text: `${count} in no solution.`, next: "Show where", cells: [] },
      {
        heading,
        text: `${count} in no solution. ${which} at ${place.join(" and ")}.`,
        next: "Remove",
        cells,
        pointed: wrong,
      },
    ],
    edits: wrong.map(({ key, holds }) => ({ layer: holds ? "chosen" : "crossed", key, on: false })),
    helps: true,
  };
}

/**
 * Say where to look, then by which technique, and then give each argument a stage of its own.
 * @param {Game} game
 * @param {Step[]} steps The last is the goal, and the others are the eliminations that it needs.
 * @param {(claim: Claim) => boolean} isOnBoard
 * @returns {Stage[]}
 */
function stagesOfSteps({ puzzle, kind }, steps, isOnBoard) {
  const goal = steps[steps.length - 1];
  const earlier = steps.slice(0, -1);
  const news = goal.gives.filter((claim) => !isOnBoard(claim));
  const newCells = news.flatMap((claim) => kind.cellsOf(readClaim(claim).key));
  const cells = [...newCells, ...cellsOfStep(goal)];

  let technique = `${goal.technique}.`;
  if (earlier.length > 0) {
    const names = new Set(earlier.map((step) => step.technique));
    technique += ` Something must be ruled out first, by: ${[...names].join("; ")}.`;
  }
  const where = `Look at the shaded places, around ${placeInWords(puzzle, newCells[0])}.`;
  /** @type {Stage[]} */
  const stages = [
    { heading: "Where to look", text: where, next: "Name the technique", cells },
    { heading: "The technique", text: technique, next: "Show why", cells },
  ];
  for (const [index, step] of steps.entries()) {
    stages.push({
      heading: earlier.length > 0 ? `Why, part ${index + 1} of ${steps.length}` : "Why",
      text: step.text,
      next: step === goal ? "Apply" : "Next part",
      cells: cellsOfStep(step),
      pointed: pairsOfStep(step, steps.slice(0, index), isOnBoard),
      step,
    });
  }
  return stages;
}

/**
 * List the cells that a step names, and those of the clues that it uses.
 * @param {Step} step
 */
function cellsOfStep(step) {
  return [...Object.values(step.letters), ...(step.clues ?? [])];
}

/**
 * List what a step rests on and what it concludes; for a supposition, its guess and its chain.
 * @param {Step} step
 * @param {Step[]} told The steps that this hint has told before it.
 * @param {(claim: Claim) => boolean} isOnBoard
 * @returns {Pointed[]}
 */
function pairsOfStep(step, told, isOnBoard) {
  /** @type {Pointed[]} */
  const pointed = [];
  // What was told first is not on the board yet, so it stays drawn as a conclusion.
  const concluded = new Set(told.flatMap((earlier) => earlier.gives));
  for (const claim of step.needs) {
    const isNew = concluded.has(claim) && !isOnBoard(claim);
    pointed.push({ ...readClaim(claim), role: isNew ? "conclusion" : "premise" });
  }
  if (!step.supposition) {
    for (const claim of step.gives) {
      pointed.push({ ...readClaim(claim), role: isOnBoard(claim) ? "premise" : "conclusion" });
    }
    return pointed;
  }
  pointed.push({ ...readClaim(step.supposition.guess), role: "supposed", label: "?" });
  for (const [index, link] of step.supposition.chain.entries()) {
    for (const claim of link.gives) {
      pointed.push({ ...readClaim(claim), role: "forced", label: String(index + 1) });
    }
  }
  return pointed;
}
