// A player's attempt at one puzzle: its game, its time and its hints. This draws nothing.

const MILLISECONDS_IN_A_SECOND = 1000;

class Attempt {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { work, isDamaged } = loadWork(puzzle);
    this.puzzle = puzzle;
    this.rules = KINDS[puzzle.kind].rules;
    this.game = new Game(work.marks);
    this.game.beforeTrial = work.beforeTrial;
    this.hintsUsed = work.hintsUsed;
    this.wasDamaged = isDamaged;
    this.isSolved = this.rules.isSolved(puzzle, work.marks);
    /** The time until the clock last stopped. */
    this.earlierSeconds = work.seconds;
    /** @type {number | null} When the clock started, or null while it stands. */
    this.runningSince = null;
  }

  /** Return the time spent so far. */
  seconds() {
    if (this.runningSince === null) {
      return this.earlierSeconds;
    }
    return this.earlierSeconds + (performance.now() - this.runningSince) / MILLISECONDS_IN_A_SECOND;
  }

  /**
   * Run the clock only while the puzzle is in view and not solved.
   * @param {boolean} isInView
   */
  setClock(isInView) {
    this.earlierSeconds = this.seconds();
    this.runningSince = isInView && !this.isSolved ? performance.now() : null;
  }

  /** Tell whether anything is on the board. */
  isBegun() {
    return LAYERS.some((layer) => this.game.marks[layer].size > 0);
  }

  /** Save the attempt, and return whether the browser took it. */
  save() {
    return saveWork(this.puzzle, {
      marks: this.game.marks,
      beforeTrial: this.game.beforeTrial,
      seconds: this.seconds(),
      hintsUsed: this.hintsUsed,
    });
  }
}
