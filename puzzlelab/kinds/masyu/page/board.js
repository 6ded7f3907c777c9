// Puts a Masyu's board together from its picture, its pointer and its keyboard.

const LOOP_HELP = [
  "Drag from cell to cell to draw, and along a line to erase it.",
  "Tap the edge between two cells to draw or erase one step.",
  "Right-click an edge, or press it for a moment, to cross it out.",
  "Arrow keys move the cursor. With Shift they draw or erase.",
  "Enter puts the pen down, so that the arrows alone draw, and lifts it again.",
  "X and then an arrow makes or removes a cross on that side.",
];

let loopIsColoured = false; // the choice holds for every Masyu of the page

/**
 * Add the box that turns the colours on and off.
 * @param {HTMLElement} tools
 * @param {LoopPicture} picture
 */
function loopAddColourSwitch(tools, picture) {
  const box = document.createElement("input");
  box.type = "checkbox";
  box.checked = loopIsColoured;
  box.addEventListener("change", () => {
    loopIsColoured = box.checked;
    picture.drawColours(loopIsColoured);
  });
  const label = document.createElement("label");
  label.className = "loop-switch";
  label.append(box, "Colour each piece of line");
  tools.append(label);
}

/**
 * Add the help on gestures and keys, which is also the board's description for a screen reader.
 * @param {Host} host
 */
function loopAddHelp({ help, svg }) {
  const list = document.createElement("ul");
  list.id = "loop-help";
  for (const sentence of LOOP_HELP) {
    list.appendChild(document.createElement("li")).textContent = sentence;
  }
  help.append(list);
  svg.setAttribute("aria-describedby", list.id);
}

/**
 * @param {Host} host
 * @returns {Board}
 */
function loopCreateBoard(host) {
  const picture = new LoopPicture(host);
  const keyboard = new LoopKeyboard(host, picture);
  const pointer = new LoopPointer(host, (cell) => keyboard.followPointer(cell));
  keyboard.listen();
  pointer.listen();
  loopAddColourSwitch(host.tools, picture);
  loopAddHelp(host);
  return {
    draw(edits, broken) {
      picture.drawMarks(edits);
      picture.drawColours(loopIsColoured);
      picture.drawFaults(broken);
      keyboard.broken = broken;
    },
    point: (pointed) => picture.drawHint(pointed),
  };
}

KINDS.masyu = {
  rules: {
    broken: loopBroken,
    isSolved: loopIsSolved,
    cellsOf: pairOf,
    editsFor: (_puzzle, _marks, key, holds) => loopEdits(key, holds ? "line" : "cross"),
    write: loopWrite,
    read: loopRead,
  },
  createBoard: loopCreateBoard,
};
