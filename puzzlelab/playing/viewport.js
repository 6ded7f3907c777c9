// Which part of a board is in view.

/**
 * Show the whole board.
 * @param {SVGSVGElement} svg
 * @param {Puzzle} puzzle
 * @param {HTMLElement} controls
 * @returns {Pick<Host, "pointAt" | "reveal" | "isPanning">}
 */
function createViewport(svg, puzzle, controls) {
  svg.setAttribute("viewBox", `-0.2 -0.2 ${puzzle.columns + 0.4} ${puzzle.rows + 0.4}`);
  return {
    pointAt: (event) =>
      new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse()),
    reveal: () => {},
    isPanning: () => false,
  };
}
