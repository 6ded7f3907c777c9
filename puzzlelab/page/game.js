// The marks on one puzzle, with the moves that led to them. This never touches the document.

/** @type {(keyof Marks)[]} */
const LAYERS = ["chosen", "crossed", "pencil"];

class Game {
  /** @param {Marks} marks */
  constructor(marks) {
    this.marks = marks;
    /** @type {Edit[][]} Each move is the edits that one undo takes back. */
    this.done = [];
    /** @type {Edit[][]} */
    this.undone = [];
    /** @type {Marks | null} During a trial, the marks as they were before it. */
    this.beforeTrial = null;
    /** @type {((edits: Edit[] | null) => void)[]} Each is told of every change. */
    this.listeners = [];
  }

  /**
   * Make a move, and return whether it changed anything.
   * @param {Edit[]} edits
   * @param {boolean} continues It belongs to the last move, as the later steps of a drag do.
   */
  play(edits, continues = false) {
    const made = this.apply(edits);
    if (made.length === 0) {
      return false;
    }
    const last = this.done.at(-1);
    if (continues && last) {
      last.push(...made);
    } else {
      this.done.push(made);
    }
    this.undone = [];
    this.tell(made);
    return true;
  }

  undo() {
    const move = this.done.pop();
    if (move) {
      this.undone.push(move);
      const opposite = move.map((edit) => ({ ...edit, on: !edit.on })).reverse();
      this.tell(this.apply(opposite));
    }
  }

  redo() {
    const move = this.undone.pop();
    if (move) {
      this.done.push(move);
      this.tell(this.apply(move));
    }
  }

  /**
   * Put other marks in place of the present ones, as one move that can be undone.
   * @param {Marks} wanted
   */
  replace(wanted) {
    /** @type {Edit[]} */
    const edits = [];
    for (const layer of LAYERS) {
      for (const key of this.marks[layer]) {
        edits.push({ layer, key, on: wanted[layer].has(key) });
      }
      for (const key of wanted[layer]) {
        edits.push({ layer, key, on: true });
      }
    }
    this.play(edits);
  }

  /** Return what `returnTo` needs to come back to this moment. */
  checkpoint() {
    return { moves: this.done.length, undone: [...this.undone] };
  }

  /**
   * Take back the moves since a checkpoint as if they had never been made: none can be redone.
   * @param {ReturnType<Game["checkpoint"]>} checkpoint
   */
  returnTo(checkpoint) {
    while (this.done.length > checkpoint.moves) {
      this.undo();
    }
    this.undone = checkpoint.undone;
    this.tell([]);
  }

  beginTrial() {
    this.beforeTrial = structuredClone(this.marks);
    this.tell(null);
  }

  /** @param {boolean} isAccepted If not, the trial's moves are taken back. */
  endTrial(isAccepted) {
    const before = this.beforeTrial;
    this.beforeTrial = null;
    if (before && !isAccepted) {
      this.replace(before);
    }
    this.tell(null);
  }

  /**
   * Tell whether a mark was made in the present trial.
   * @param {keyof Marks} layer
   * @param {Key} key
   */
  isOnTrial(layer, key) {
    return this.beforeTrial !== null && !this.beforeTrial[layer].has(key);
  }

  /**
   * Change the marks, and return those of the edits that made a difference.
   * @private
   * @param {Edit[]} edits
   */
  apply(edits) {
    const made = [];
    for (const edit of edits) {
      const keys = this.marks[edit.layer];
      if (keys.has(edit.key) === edit.on) {
        continue;
      }
      if (edit.on) {
        keys.add(edit.key);
      } else {
        keys.delete(edit.key);
      }
      made.push(edit);
    }
    return made;
  }

  /**
   * @private
   * @param {Edit[] | null} edits
   */
  tell(edits) {
    for (const listener of this.listeners) {
      listener(edits);
    }
  }
}
