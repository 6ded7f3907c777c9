// Puts a hint into stages, each of which gives away more. This never touches the document.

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

/**
 * Return the hint for these marks: a mistake if there is one, or else the next step.
 * @param {Puzzle} puzzle
 * @param {Rules} rules
 * @param {Marks} marks
 * @returns {StagedHint}
 */
function hintFor(puzzle, rules, marks) {
  if (rules.isSolved(puzzle, marks)) {
    return remarkAsHint("Solved", "There is nothing left to do.");
  }
  const data = /** @type {HintData} */ (puzzle.hints);
  const wrong = findWrongMarks(data, marks);
  if (wrong.length > 0) {
    return hintAtWrongMarks(puzzle, rules, wrong);
  }
  // With several solutions, marks may each be possible and still break a rule together.
  const [broken] = rules.broken(puzzle, marks);
  if (broken) {
    const stage = { heading: "Mistake", text: broken.message, next: "Close", cells: broken.cells };
    return { stages: [stage], edits: [], helps: true };
  }
  const isOnBoard = claimsOnBoard(rules, marks);
  const steps = chooseSteps(data.steps, isOnBoard);
  if (steps.length === 0) {
    return remarkAsHint("No step to show", NO_FORCED_STEP);
  }
  return {
    stages: stagesOfSteps(puzzle, rules, steps, isOnBoard),
    edits: editsOfSteps(puzzle, rules, marks, steps),
    helps: true,
  };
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
 * @param {Puzzle} puzzle
 * @param {Rules} rules
 * @param {Pointed[]} wrong
 * @returns {StagedHint}
 */
function hintAtWrongMarks(puzzle, rules, wrong) {
  const cells = wrong.flatMap((mark) => rules.cellsOf(mark.key));
  const isOne = wrong.length === 1;
  const heading = isOne ? "Mistake" : "Mistakes";
  const count = isOne ? "One of your marks is" : `${wrong.length} of your marks are`;
  const which = isOne ? "It is" : "The first is";
  const place = rules.cellsOf(wrong[0].key).map((cell) => placeInWords(puzzle, cell));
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
 * @param {Puzzle} puzzle
 * @param {Rules} rules
 * @param {Step[]} steps The last is the goal, and the others are the eliminations that it needs.
 * @param {(claim: Claim) => boolean} isOnBoard
 * @returns {Stage[]}
 */
function stagesOfSteps(puzzle, rules, steps, isOnBoard) {
  const goal = steps[steps.length - 1];
  const earlier = steps.slice(0, -1);
  const news = goal.gives.filter((claim) => !isOnBoard(claim));
  const newCells = news.flatMap((claim) => rules.cellsOf(readClaim(claim).key));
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

/**
 * Return the edits that put on the board what these steps conclude.
 * @param {Puzzle} puzzle
 * @param {Rules} rules
 * @param {Marks} marks
 * @param {Step[]} steps
 * @returns {Edit[]}
 */
function editsOfSteps(puzzle, rules, marks, steps) {
  const isOnBoard = claimsOnBoard(rules, marks);
  // They are played on a copy, since a later edit may remove what an earlier one has put on.
  const copy = new Game(structuredClone(marks));
  for (const claim of steps.flatMap((step) => step.gives)) {
    if (!isOnBoard(claim)) {
      const { key, holds } = readClaim(claim);
      copy.play(rules.editsFor(puzzle, copy.marks, key, holds));
    }
  }
  return copy.done.flat();
}

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
function placeInWords(puzzle, cell) {
  return `row ${Math.floor(cell / puzzle.columns) + 1}, column ${(cell % puzzle.columns) + 1}`;
}
