// How fingers and keys reach a board. Both are heard on the whole page, and not only on the board.

/**
 * Hear an event anywhere on the page, before any element does, until another puzzle is opened.
 * @template {keyof WindowEventMap} Type
 * @param {SVGSVGElement} svg The open puzzle's.
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} handle
 */
function listenWhileOpen(svg, type, handle) {
  /** @param {WindowEventMap[Type]} event */
  function listener(event) {
    if (svg.isConnected) {
      handle(event);
    } else {
      removeEventListener(type, listener, { capture: true });
    }
  }
  addEventListener(type, listener, { capture: true });
}

// Fingers -----------------------------------------------------------------------------------------

/**
 * Let two fingers zoom and pan, if one of them came down on the board. From the moment that a
 * second finger is on the page until the last is lifted, the board hears of none.
 * @param {BoardView} view
 * @param {Game} game What the first finger is drawing is withdrawn from it.
 */
function followFingers(view, game) {
  const svg = view.svg;
  /** @type {Map<number, ScreenPlace>} The place of each finger, by its pointer's id. */
  const fingers = new Map();
  let isPinch = false;
  let touchesBoard = false;
  /** @type {{point: Point, zoom: number, spread: number} | null} How two fingers took hold. */
  let start = null;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.isPrimary) {
      fingers.clear();
      touchesBoard = false;
    } else if (touchesBoard && !isPinch) {
      // Two fingers never land at once, so the board has taken the first one for a move.
      // This event has no pointerType, so only the board heeds it.
      game.withdrawStroke();
      svg.dispatchEvent(new PointerEvent("pointercancel"));
    }
    isPinch = !event.isPrimary;
    touchesBoard ||= event.composedPath().includes(svg);
    fingers.set(event.pointerId, placeOfPointer(event));
    takeHold();
  }

  // Fingers report in turn, so the zoom wobbles. Measured from the last event and not from this
  // moment, the wobble would push the view off the board's edges.
  function takeHold() {
    const grip = touchesBoard ? gripOf(fingers) : null;
    start = grip && { point: view.pointAt(grip.middle), zoom: view.zoom, spread: grip.spread };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!fingers.has(event.pointerId)) {
      return;
    }
    fingers.set(event.pointerId, placeOfPointer(event));
    const grip = gripOf(fingers);
    if (start && grip) {
      const zoom = (start.zoom * grip.spread) / start.spread;
      view.zoomBy(zoom / view.zoom);
      const reached = view.pointAt(grip.middle);
      view.panBy(start.point.x - reached.x, start.point.y - reached.y);
    }
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    fingers.delete(event.pointerId);
    takeHold();
  }

  /**
   * See a finger's events before the board does, and keep those of a pinch from it.
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} handle
   */
  function intercept(type, handle) {
    listenWhileOpen(svg, type, (event) => {
      if (event.pointerType === "touch") {
        handle(event);
        if (isPinch) {
          event.stopPropagation();
        }
      }
    });
  }

  intercept("pointerdown", press);
  intercept("pointermove", move);
  intercept("pointerup", lift);
  intercept("pointercancel", lift);
}

/** @param {MouseEvent} event */
function placeOfPointer(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * Return the middle of the first two fingers and how far apart they are, or null without two.
 * @param {Map<number, ScreenPlace>} fingers
 */
function gripOf(fingers) {
  if (fingers.size < 2) {
    return null;
  }
  const [one, other] = fingers.values();
  return {
    middle: { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 },
    spread: Math.max(1, Math.hypot(one.x - other.x, one.y - other.y)),
  };
}

// Keys --------------------------------------------------------------------------------------------

/**
 * Hear keys wherever the focus is, but for those that the focused control needs, and those with
 * Ctrl, Alt or Command. An arrow brings the focus back to the board.
 * @param {SVGSVGElement} svg The open puzzle's.
 * @param {(event: KeyboardEvent) => boolean} use Returns false to leave a key to the browser.
 */
function listenToKeys(svg, use) {
  listenWhileOpen(svg, "keydown", (event) => {
    const isHeld = event.ctrlKey || event.metaKey || event.altKey;
    const controls = [" ", "Enter"].includes(event.key) ? "textarea, button, input" : "textarea";
    if (isHeld || document.activeElement?.matches(controls)) {
      return;
    }
    if (event.key in DIRECTIONS) {
      svg.focus();
    }
    if (use(event)) {
      event.preventDefault();
    }
  });
}

/**
 * Name a key in capitals. A letter of another alphabet counts as the Latin one in its place.
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  const isOtherLetter = /^[^\p{ASCII}]$/u.test(event.key) && event.code.startsWith("Key");
  return isOtherLetter ? event.code.replace("Key", "") : event.key.toUpperCase();
}

/**
 * Name a key with those that are held, as in "Ctrl+Shift+Z". A Mac's Command counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function shortcutName(event) {
  const parts = [];
  if (event.ctrlKey || event.metaKey) {
    parts.push("Ctrl");
  }
  if (event.altKey) {
    parts.push("Alt");
  }
  if (event.shiftKey) {
    parts.push("Shift");
  }
  parts.push(keyName(event));
  return parts.join("+");
}
