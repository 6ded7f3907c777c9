// Chooses the hint for a board from the steps that hint_data.py has worked out, and puts it
// into stages, each of which gives away more. It only looks marks up, and never touches the
// document.

/** @typedef {string} Claim "3,7" says that a pair is in the solution, "-3,7" that it is not. */

/**
 * @typedef {object} Stride A straight piece of a path between the corners of cells.
 * @property {[number, number]} start A row and a column, from 0.
 * @property {[number, number]} end
 * @property {boolean} isCrossing Whether it counts as crossing a line.
 */

/**
 * @typedef {object} Step One argument, or one link of a chain. It fits any board that has what it
 *   needs, and nothing of what it lacks.
 * @property {string} technique
 * @property {string} [idea] What that name means, if the step is not one of the stored ones.
 * @property {string} text
 * @property {Claim[]} needs Its premises, clues apart. Earlier steps give them all.
 * @property {Claim[]} [lacks] Marks that would make its words false, as a further 8 does a count.
 * @property {Claim[]} gives
 * @property {Record<string, number>} letters The cell that each letter of the text stands for.
 * @property {number[]} [clues] The cells of the clues that it uses.
 * @property {Stride[]} [path] The path whose crossings it counts.
 * @property {number[]} [squares] The gaps that it calls marked, by the cell at their top left.
 * @property {Step[]} [chain] For a supposition, what follows from the opposite of what it gives.
 * @property {number[]} [broken] For the last link of a chain, the cells of the contradiction.
 */

/**
 * @typedef {object} HintData
 * @property {Key[]} certain Pairs that every solution has, clues apart, in the order of the steps.
 * @property {Key[]} optional The other pairs that a solution may have.
 * @property {Step[]} steps In the order of one way through the puzzle.
 * @property {Record<string, string>} ideas For each technique, a sentence that explains its name.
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
 * @property {string} name The same for the same hint, which counts once. Empty if it is no help.
 */

const NO_FORCED_STEP =
  "This puzzle has several solutions, and the page knows no further step that holds in all of " +
  "them. It sees no mistake, but cannot tell whether your own choices fit together. " +
  "Try a move in a trial, or give your progress to puzzlelab hint.";

const NO_ARGUMENT =
  "The page's arguments were worked out beforehand, and none of them fits your board. It can " +
  "show you one mark of the solution. For a reason, give your progress to puzzlelab hint.";

// Choosing the steps ------------------------------------------------------------------------------

/**
 * @param {Claim} claim
 * @returns {{key: Key, holds: boolean}}
 */
function readClaim(claim) {
  const holds = !claim.startsWith("-");
  return { key: holds ? claim : claim.slice(1), holds };
}

/** @param {Claim} claim */
function oppositeClaim(claim) {
  const { key, holds } = readClaim(claim);
  return holds ? `-${key}` : key;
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

/** What can be read off a board that has no mistake. */
class BoardReading {
  /** @param {Game} game */
  constructor({ puzzle, kind, marks }) {
    this.marks = marks;
    this.cellsOf = (/** @type {Claim} */ claim) => kind.cellsOf(readClaim(claim).key);
    this.ruledOut = kind.ruledOut(puzzle, marks);
  }

  /**
   * Say how the board shows a claim, by a mark or at a glance. The words are empty if it does not.
   * @param {Claim} claim
   */
  shows(claim) {
    const { key, holds } = readClaim(claim);
    if (this.marks[holds ? "chosen" : "crossed"].has(key)) {
      return "your mark, framed in red, says otherwise";
    }
    return holds ? "" : this.ruledOut(key);
  }
}

/**
 * Return a step with only what is new in it, or null if nothing is, or if it does not fit.
 * @param {Step} step
 * @param {BoardReading} board
 * @returns {Step | null}
 */
function fitStep(step, board) {
  const gives = step.gives.filter((claim) => !board.shows(claim));
  if (gives.length === 0) {
    return null;
  }
  const chain = step.chain && fitChain(step.chain, board);
  const parts = chain ?? [step];
  if (parts.some((part) => part.lacks?.some((claim) => board.shows(claim)))) {
    return null;
  }
  if (!chain) {
    return { ...step, gives };
  }
  const within = new Set([oppositeClaim(gives[0]), ...chain.flatMap((link) => link.gives)]);
  const needs = new Set(chain.flatMap((link) => link.needs).filter((claim) => !within.has(claim)));
  const letters = Object.assign({}, step.letters, ...chain.map((link) => link.letters));
  return { ...step, chain, needs: [...needs], letters };
}

/**
 * Return a chain without what the board shows. It ends early, if a link goes against the board.
 * @param {Step[]} chain
 * @param {BoardReading} board
 */
function fitChain(chain, board) {
  const links = [];
  for (const link of chain) {
    const denied = link.gives.find((claim) => board.shows(oppositeClaim(claim)));
    if (denied) {
      const text = `${link.text}\nBut ${board.shows(oppositeClaim(denied))}.`;
      links.push({ ...link, text, gives: [], broken: board.cellsOf(denied) });
      break;
    }
    links.push({ ...link, gives: link.gives.filter((claim) => !board.shows(claim)) });
  }
  return withWhatItNeeds(links[links.length - 1], links);
}

/**
 * Return a step after the earlier ones that give its premises, and theirs.
 * @param {Step} goal
 * @param {Step[]} steps They give only what the board does not show.
 */
function withWhatItNeeds(goal, steps) {
  const kept = [goal];
  const wanted = new Set(goal.needs);
  for (const step of steps.slice(0, steps.indexOf(goal)).reverse()) {
    if (step.gives.some((claim) => wanted.has(claim))) {
      kept.unshift(step);
      step.gives.forEach((claim) => wanted.delete(claim));
      step.needs.forEach((claim) => wanted.add(claim));
    }
  }
  return kept;
}

/**
 * Find the first goal that fits the board, and return it after the steps that it needs. A step can
 * be used if each of its premises is on the board, or is given by an earlier step that can.
 * @param {Step[]} steps
 * @param {BoardReading} board
 * @param {(step: Step) => boolean} isGoal
 */
function wayToGoal(steps, board, isGoal) {
  const fitting = [];
  const given = new Set();
  for (const stored of steps) {
    const step = fitStep(stored, board);
    if (step?.needs.every((claim) => given.has(claim) || board.shows(claim))) {
      fitting.push(step);
      if (isGoal(step)) {
        const way = withWhatItNeeds(step, fitting);
        // A supposition is enough for one hint, so the first on the way takes the goal's place.
        return withWhatItNeeds(way.find((each) => each.chain) ?? step, way);
      }
      step.gives.forEach((claim) => given.add(claim));
    }
  }
  return null;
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
    return { stages: [stage], edits: [], name: `broken ${broken.cells}` };
  }
  const board = new BoardReading(game);
  const { steps, certain } = game.puzzle.hints;
  const next = certain.findIndex((key) => !board.shows(key));
  // On the page's own way, each next step is sure to fit. A player who has a later mark has left
  // that way, and gets a step without a supposition if there is any.
  const isOffTheWay = certain.slice(next).some((key) => board.shows(key));
  const easy = isOffTheWay ? steps.filter((step) => !step.chain) : [];
  const writes = (/** @type {Step} */ step) => step.gives.some((claim) => readClaim(claim).holds);
  const way = wayToGoal(easy, board, writes) ?? wayToGoal(steps, board, writes);
  if (way) {
    return hintByWay(game, way, board);
  }
  if (next >= 0) {
    const plain = game.kind.stepAtAGlance?.(game.puzzle, game.marks);
    return plain ? hintByWay(game, [plain], board) : hintFromSolution(game, certain[next]);
  }
  // With several solutions, the steps may end in suppositions that only rule something out.
  const rest = wayToGoal(steps, board, (step) => Boolean(step.chain));
  return rest ? hintByWay(game, rest, board) : remarkAsHint("No step to show", NO_FORCED_STEP);
}

/**
 * @param {string} heading
 * @param {string} text
 * @returns {StagedHint}
 */
function remarkAsHint(heading, text) {
  return { stages: [{ heading, text, next: "Close", cells: [] }], edits: [], name: "" };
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
    name: `${wrong.length} wrong from ${wrong[0].key}`,
  };
}

/**
 * Say that no argument fits, and then show a pair that every solution has.
 * @param {Game} game
 * @param {Key} key
 * @returns {StagedHint}
 */
function hintFromSolution({ puzzle, kind, marks }, key) {
  const heading = "From the solution";
  const cells = kind.cellsOf(key);
  const place = cells.map((cell) => placeInWords(puzzle, cell)).join(" and ");
  const text = `The solution has this mark at ${place}.`;
  return {
    stages: [
      { heading, text: NO_ARGUMENT, next: "Show the mark", cells: [] },
      { heading, text, next: "Apply", cells, pointed: [{ key, holds: true, role: "conclusion" }] },
    ],
    edits: kind.editsFor(puzzle, marks, key, true),
    name: key,
  };
}

/**
 * Say where to look, then by which technique, and then give each argument a stage of its own.
 * @param {Game} game
 * @param {Step[]} steps The last is the goal, and the others are the eliminations that it needs.
 * @param {BoardReading} board
 * @returns {StagedHint}
 */
function hintByWay({ puzzle, kind, marks }, steps, board) {
  const goal = steps[steps.length - 1];
  const earlier = steps.slice(0, -1);
  const cells = whereItStarts(goal, board);

  let technique = `${goal.technique}. ${goal.idea ?? puzzle.hints.ideas[goal.technique]}`;
  if (earlier.length > 0) {
    const names = new Set(earlier.map((step) => step.technique));
    technique += ` Something must be ruled out first, by: ${[...names].join("; ")}.`;
  }
  const where = `Start from what is shaded, at ${placeInWords(puzzle, cells[0])}.`;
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
      cells: [...Object.values(step.letters), ...cluesOfStep(step)],
      pointed: pairsOfStep(step, board),
      step,
    });
  }
  const news = steps.flatMap((step) => step.gives).map(readClaim);
  const edits = news.flatMap(({ key, holds }) => kind.editsFor(puzzle, marks, key, holds));
  return { stages, edits, name: goal.gives[0] };
}

/** @param {Step} step */
function cluesOfStep(step) {
  return (step.chain ?? [step]).flatMap((part) => part.clues ?? []);
}

/**
 * List the clues and marks that a step starts from. A count rests on all, so prefer the named ones.
 * @param {Step} step
 * @param {BoardReading} board
 */
function whereItStarts(step, board) {
  const marks = step.needs.filter((claim) => readClaim(claim).holds);
  const grounds = [...cluesOfStep(step), ...marks.flatMap(board.cellsOf)];
  const letters = Object.values(step.letters);
  // The letters of a path stand at its gap, which is the answer.
  const named = step.path ? [] : letters.filter((cell) => grounds.includes(cell));
  return [named, grounds].find((cells) => cells.length > 0) ?? letters;
}

/**
 * List what a step rests on and what it concludes; for a supposition, its guess and its chain.
 * @param {Step} step
 * @param {BoardReading} board
 * @returns {Pointed[]}
 */
function pairsOfStep(step, board) {
  /** @type {Pointed[]} */
  const pointed = [];
  // What an earlier part has told is not on the board yet, so it stays drawn as a conclusion.
  for (const claim of step.chain ? step.needs : [...step.needs, ...step.gives]) {
    pointed.push({ ...readClaim(claim), role: board.shows(claim) ? "premise" : "conclusion" });
  }
  if (step.chain) {
    pointed.push({ ...readClaim(oppositeClaim(step.gives[0])), role: "supposed", label: "?" });
    for (const [index, link] of step.chain.entries()) {
      for (const claim of link.gives) {
        pointed.push({ ...readClaim(claim), role: "forced", label: String(index + 1) });
      }
    }
  }
  return pointed;
}
