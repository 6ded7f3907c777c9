// Notes, for each pointer event that makes a move, how long the page's own thread worked on it:
// on the event, and then on the style, layout and paint of the next frame. The idle wait for that
// frame to begin is left out.

window.moveTimes = [];
let started = 0;
let hasMoved = false;

function start() {
  started = performance.now();
  hasMoved = false;
}

function stop() {
  if (!hasMoved) {
    return;
  }
  const script = performance.now() - started;
  requestAnimationFrame(() => {
    const frameStarted = performance.now();
    // A task that is posted from here runs when the frame has been painted.
    const note = () => window.moveTimes.push(script + performance.now() - frameStarted);
    scheduler.postTask(note, { priority: "user-blocking" });
  });
}

current.game.listeners.push(() => (hasMoved = true));
window.addEventListener("pointermove", start, { capture: true });
window.addEventListener("pointermove", stop);
