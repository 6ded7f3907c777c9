// The controls under an Hour Maze: the twelve hours with their tally, what a press does, and help.

/** @type {{layer: keyof Marks, name: string, key: string}[]} What entering an hour can do. */
const MAZE_MODES = [
  { layer: "chosen", name: "Write", key: "W" },
  { layer: "pencil", name: "Pencil", key: "P" },
  { layer: "crossed", name: "Rule out", key: "X" },
];

const MAZE_HELP = [
  ["Arrows", "Move from cell to cell."],
  ["1…9", "Enter that hour."],
  ["A B C", "Enter 10, 11 or 12. Or type both digits, at any pace."],
  ["Space", "Read out the cell. Between a 1 and a 2, it keeps them from making 12."],
  ["W P X", "Write hours, pencil them in, or rule them out. Enter a note again to clear it."],
  ["Delete", "Erase the hour, or else the pencil marks, or else the hours that are ruled out."],
];

/**
 * @typedef {object} MazeActions What the pad's buttons do.
 * @property {(hour: number) => void} press
 * @property {(layer: keyof Marks) => void} setMode
 * @property {() => void} erase
 */

class MazePad {
  /**
   * @param {Host} host
   * @param {MazeActions} actions
   */
  constructor(host, actions) {
    this.host = host;
    const tools = addWords(host.tools, "div", "", "maze-tools");

    const pad = this.addGroup(tools, "maze-pad", "Hours");
    this.hours = MAZE_HOURS.map((hour) => {
      const button = this.addButton(pad, "", () => actions.press(hour));
      button.dataset.hour = String(hour);
      addWords(button, "span", String(hour), "maze-pad-hour");
      return { hour, button, tally: addWords(button, "span", "", "maze-tally") };
    });

    const modes = this.addGroup(tools, "maze-modes", "What an hour does");
    this.modes = MAZE_MODES.map(({ layer, name, key }) => {
      const button = this.addButton(modes, name, () => actions.setMode(layer));
      button.setAttribute("aria-keyshortcuts", key);
      return { layer, button };
    });
    this.addButton(modes, "Erase", actions.erase).setAttribute("aria-keyshortcuts", "Delete");

    addWords(host.help, "p", "Choose a cell, and then press its hour or type it.");
    const list = addWords(host.help, "dl", "");
    for (const [keys, meaning] of MAZE_HELP) {
      const term = addWords(list, "dt", "");
      for (const key of keys.split(" ")) {
        addWords(term, "kbd", key);
        term.append(" ");
      }
      addWords(list, "dd", meaning);
    }
  }

  /**
   * @param {Element} parent
   * @param {string} look
   * @param {string} label
   */
  addGroup(parent, look, label) {
    const group = addWords(parent, "div", "", look);
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", label);
    return group;
  }

  /**
   * @param {Element} parent
   * @param {string} words
   * @param {() => void} action
   */
  addButton(parent, words, action) {
    const button = addWords(parent, "button", words);
    button.setAttribute("type", "button");
    // The board keeps the focus, so that typing can go on after a click.
    button.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.host.svg.focus({ preventScroll: true });
    });
    button.addEventListener("click", action);
    return button;
  }

  /** Show how often each hour is used, against its quota. */
  drawTally() {
    const { puzzle, game } = this.host;
    const hours = mazeHours(puzzle, game.marks);
    const quota = mazeQuota(puzzle);
    for (const { hour, button, tally } of this.hours) {
      const uses = mazeCellsWith(hours, hour).length;
      let words = `${uses}/${quota}`;
      let label = `${hour}, used ${uses} of ${quota}`;
      if (uses > quota) {
        words += " !";
        label += ", too often";
      } else if (uses === quota) {
        words += " ✓";
      }
      if (tally.textContent !== words) {
        tally.textContent = words;
        button.setAttribute("aria-label", label);
        button.classList.toggle("maze-used-up", uses === quota);
        button.classList.toggle("maze-overused", uses > quota);
      }
    }
  }

  /**
   * Show the mode, the hours that it has marked in the cursor's cell, and those ruled out there.
   * @param {number} cell
   * @param {keyof Marks} mode
   */
  drawChoice(cell, mode) {
    const marks = this.host.game.marks;
    for (const { layer, button } of this.modes) {
      button.setAttribute("aria-pressed", String(layer === mode));
    }
    for (const { hour, button } of this.hours) {
      const key = keyOf(cell, hour);
      button.setAttribute("aria-pressed", String(marks[mode].has(key)));
      button.classList.toggle("maze-pad-crossed", marks.crossed.has(key));
    }
  }
}
