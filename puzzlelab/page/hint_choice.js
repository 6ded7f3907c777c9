// Chooses the hint for a board from the steps that hint_data.py has worked out. It only looks
// marks up and deduces nothing. This never touches the document.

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
 * @property {boolean} isUnique
 * @property {Key[]} certain Pairs that every solution has.
 * @property {Key[]} optional The other pairs that a solution may have.
 * @property {Step[]} steps In the order of one way through the puzzle.
 */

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
 * @param {HintData} data
 * @param {Marks} marks
 * @returns {Pointed[]}
 */
function findWrongMarks(data, marks) {
  const certain = new Set(data.certain);
  const optional = new Set(data.optional);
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
 * @param {Rules} rules
 * @param {Marks} marks
 * @returns {(claim: Claim) => boolean}
 */
function claimsOnBoard(rules, marks) {
  // A value that is written in a cell rules out all the others there, without any cross.
  const filled = new Set();
  for (const key of marks.chosen) {
    const cells = rules.cellsOf(key);
    if (cells.length === 1) {
      filled.add(cells[0]);
    }
  }
  return (claim) => {
    const { key, holds } = readClaim(claim);
    if (holds) {
      return marks.chosen.has(key);
    }
    return marks.crossed.has(key) || rules.cellsOf(key).every((cell) => filled.has(cell));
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
