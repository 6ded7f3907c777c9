// What a player can do and see on the page, for the tests. It uses none of the page's own scripts.

const element = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

/** Return the pair that a Masyu's line or cross, or a maze's number, stands for. */
function pairDrawn(shape) {
  if (shape.dataset.segment) {
    return shape.dataset.segment.split(",").map(Number);
  }
  return [Number(shape.parentNode.dataset.cell), Number(shape.textContent)];
}

function marksShown() {
  const pairs = (selector) => all(selector).map(pairDrawn);
  return {
    chosen: pairs(".loop-marks .loop-line, .maze-hour text:not(.maze-clue)"),
    crossed: pairs(".loop-marks .loop-cross, text.maze-crossed"),
    pencil: pairs("text.maze-pencil"),
  };
}

/** Paste a text and press Load. Return the refusal, or else how the board stands. */
function load(text) {
  element("progress-text").value = text;
  element("paste").click();
  const note = element("progress-note").textContent;
  if (!note.startsWith("Loaded")) {
    return { refusal: note.replace("Not loaded: ", "") };
  }
  const cells = (selector) => all(selector).map((shape) => Number(shape.dataset.cell));
  return {
    ...marksShown(),
    messages: all("#status p").map((message) => message.textContent),
    cellsAtFault: cells(".loop-faults > g, .maze-too-many"),
    jumps: cells(".maze-jump"), // each by the second of its two cells
    isSolved: !element("finish").hidden,
  };
}

/** Press Copy, and return the text. */
function copy() {
  element("copy").click();
  return element("progress-text").value;
}

/** List what the open hint draws in a role: each a pair, and whether it holds. */
function pointed(role) {
  const shapes = all(`.loop-hint .loop-${role} path, .maze-hint text.maze-${role}`);
  const isStruck = (shape) => shape.matches(".loop-cross, text:has(+ .maze-stroke)");
  return shapes.map((shape) => [...pairDrawn(shape), !isStruck(shape)]);
}

/** Open a hint, and return its first heading. */
function glanceAtHint() {
  element("hint-next").click();
  const heading = element("hint-heading").textContent;
  element("hint-close").click();
  return heading;
}

/** Follow a hint to its end. Return its stages, and the marks after it. */
function takeHint() {
  const stages = [];
  element("hint-next").click();
  while (element("hint-heading")) {
    stages.push({
      heading: element("hint-heading").textContent,
      text: element("hint-text").textContent,
      premises: pointed("premise"),
      conclusions: pointed("conclusion"),
      supposed: pointed("supposed"),
      mistakes: pointed("mistake"),
    });
    element("hint-next").click();
  }
  return { stages, ...marksShown() };
}

/** Press the hint's button until the page has such an element, and say whether it came to that. */
function pressUntil(selector) {
  document.body.hidden = true; // which saves laying it out after each press
  for (let presses = 0; presses < 3000 && !document.querySelector(selector); presses++) {
    element("hint-next").click();
  }
  document.body.hidden = false;
  return document.querySelector(selector) !== null;
}
