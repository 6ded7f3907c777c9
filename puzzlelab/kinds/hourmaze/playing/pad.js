// The controls under an Hour Maze: the twelve hours with their tally, what a press does, and help.

/** @type {{layer: keyof Marks, name: string, key: string}[]} What entering an hour can do. */
const MAZE_MODES = [
  { layer: "chosen", name: "Write", key: "W" },
  { layer: "pencil", name: "Pencil", key: "P" },
  { layer: "crossed", name: "Rule out", key: "X" },
];

const MAZE_HELP = [
  ["Arrows", "Move from cell to cell."],
  ["1 to 9", "Enter that hour."],
  ["10, 11, 12", "Type both digits, at any pace, or A, B, C."],
  ["Space", "Read out the cell. Between a 1 and a 2, it keeps them from making 12."],
  ["W, P, X", "Write hours, pencil them in, or rule them out. Enter a note again to clear it."],
  ["Delete", "Erase the hour, or else the pencil marks, or else the hours that are ruled out."],
];

/**
 * @typedef {object} MazeActions What the pad's buttons do.
 * @property {(hour: number) => void} press
 * @property {(layer: keyof Marks) => void} setMode
 * @property {() => void} erase
 */

/**
 * Add an element with some words in it.
 * @param {Element} parent
 * @param {string} name
 * @param {string} look Its class.
 * @param {string} words
 */
function mazeAddElement(parent, name, look = "", words = "") {
  const element = document.createElement(name);
  element.className = look;
  element.textContent = words;
  parent.append(element);
  return element;
}

class MazePad {
  /**
   * @param {Host} host
   * @param {MazeActions} actions
   */
  constructor(host, actions) {
    this.host = host;
    const tools = mazeAddElement(host.tools, "div", "maze-tools");

    const pad = this.addGroup(tools, "maze-pad", "Hours");
    this.hours = MAZE_HOURS.map((hour) => {
      const button = this.addButton(pad, "", () => actions.press(hour));
      button.dataset.hour = String(hour);
      mazeAddElement(button, "span", "maze-pad-hour", String(hour));
      return { hour, button, tally: mazeAddElement(button, "span", "maze-tally") };
    });

    const modes = this.addGroup(tools, "maze-modes", "What an hour does");
    this.modes = MAZE_MODES.map(({ layer, name, key }) => {
      const button = this.addButton(modes, name, () => actions.setMode(layer));
      button.setAttribute("aria-keyshortcuts", key);
      return { layer, button };
    });
    this.addButton(modes, "Erase", actions.erase).setAttribute("aria-keyshortcuts", "Delete");

    mazeAddElement(host.help, "p", "", "Choose a cell, and then press its hour or type it.");
    const list = mazeAddElement(host.help, "dl");
    for (const [keys, meaning] of MAZE_HELP) {
      mazeAddElement(list, "dt", "", keys);
      mazeAddElement(list, "dd", "", meaning);
    }
  }

  /**
   * @param {Element} parent
   * @param {string} look
   * @param {string} label
   */
  addGroup(parent, look, label) {
    const group = mazeAddElement(parent, "div", look);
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
    const button = mazeAddElement(parent, "button", "", words);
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
