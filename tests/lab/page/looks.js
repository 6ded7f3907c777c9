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

/** Return the cell in which a shape's middle lies. A length of 1 is one cell. */
function cellUnder(shape) {
  const columns = Number(element("stage").style.getPropertyValue("--columns"));
  const moved = shape.transform.baseVal.consolidate()?.matrix;
  const [x, y] = moved ? [moved.e, moved.f] : ["x", "y"].map((axis) => shape[axis].baseVal.value);
  return Math.floor(y) * columns + Math.floor(x);
}

/** List the links of the open hint's chain: the words of each, and what is drawn with its number. */
function links() {
  const shapes = all(".loop-hint .loop-forced path, .maze-hint text.maze-forced");
  const claims = pointed("forced");
  const numbers = shapes.map((shape, index) => {
    // A maze's cell has one badge for all its links, and gets its hour from the last.
    const signs = shape.parentNode.querySelector(".on-badge").textContent.match(/\d+/g);
    return Number(claims[index][2] ? signs.at(-1) : signs[0]);
  });
  return all("#hint-chain li").map((link, place) => ({
    text: link.textContent,
    conclusions: claims.filter((_, index) => numbers[index] === place + 1),
  }));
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
      links: links(),
      framed: all(".hint-broken").map(cellUnder),
      shaded: all(".hint-shade").map(cellUnder),
      letters: Object.fromEntries(all(".hint-letter").map((it) => [it.textContent, cellUnder(it)])),
    });
    element("hint-next").click();
  }
  return { stages, ...marksShown() };
}

/** Take hints until the puzzle is solved, and return them. */
function takeAllHints() {
  const hints = [];
  document.body.hidden = true;
  while (element("finish").hidden && hints.length < 1000) {
    hints.push(takeHint());
  }
  document.body.hidden = false;
  return hints;
}

/** List the signs of the open hint's chain whose middle lies under one of its letters. */
function signsUnderLetters() {
  const letters = all(".hint-letter circle").map((disc) => disc.getBoundingClientRect());
  const hidden = all(".loop-hint .on-badge, .maze-hint .on-badge").filter((sign) => {
    const box = sign.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    return letters.some((it) => it.left < x && x < it.right && it.top < y && y < it.bottom);
  });
  return hidden.map((sign) => sign.textContent);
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
