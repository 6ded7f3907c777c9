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
 * @typedef {object} Finger
 * @property {ScreenPlace} place
 * @property {ScreenPlace} rest Where it was when the latest finger came down.
 * @property {number} landed When it came down, in milliseconds.
 * @property {boolean} isOnBoard Whether it came down there.
 */

const AT_ONCE_MS = 300; // between the two fingers of a pinch, or the two ends of a tap
const RESTING_PIXELS = 30; // how far a thumb may slip

/**
 * List the fingers that are meant for the board: those on it, and any that landed at once with one
 * of them or has moved since. Another finger beside the board is a resting thumb or palm.
 * @param {Map<number, Finger>} fingers
 */
function fingersAtWork(fingers) {
  const all = [...fingers.values()];
  const onBoard = all.filter((finger) => finger.isOnBoard);
  return all.filter(({ landed, place, rest }) => {
    const hasMoved = Math.hypot(place.x - rest.x, place.y - rest.y) > RESTING_PIXELS;
    return onBoard.some((it) => hasMoved || Math.abs(it.landed - landed) < AT_ONCE_MS);
  });
}

/**
 * Let one finger at work play, and two zoom and pan. The board hears nothing of a pinch.
 * @param {BoardView} view
 * @param {Game} game
 */
function followFingers(view, game) {
  const svg = view.svg;
  /** @type {Map<number, Finger>} By its pointer's id. */
  const fingers = new Map();
  let isPinch = false; // it lasts until the next finger lands
  /** @type {{point: Point, zoom: number, spread: number} | null} How two fingers took hold. */
  let start = null;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.isPrimary) {
      fingers.clear();
    }
    fingers.forEach((finger) => (finger.rest = finger.place));
    const isOnBoard = svg.contains(document.elementFromPoint(event.clientX, event.clientY));
    if (!isOnBoard && event.composedPath().includes(svg)) {
      event.stopPropagation(); // Chrome gives the board a thumb that lands just beside it
    }
    const place = placeOfPointer(event);
    const earlier = fingersAtWork(fingers);
    fingers.set(event.pointerId, { place, rest: place, landed: event.timeStamp, isOnBoard });
    countFingers(earlier, event.timeStamp);
  }

  /**
   * @param {Finger[]} earlier Those that were at work until now.
   * @param {number} now
   */
  function countFingers([first], now) {
    const wasPinch = isPinch;
    isPinch = fingersAtWork(fingers).length > 1;
    if (first && isPinch && !wasPinch) {
      // The board has taken the first finger for a move. If it may have been one, Redo restores it.
      if (game.hasStroke && now - first.landed >= AT_ONCE_MS) {
        game.go(-1);
      }
      game.withdrawStroke();
      svg.dispatchEvent(new PointerEvent("pointercancel")); // no pointerType: only the board heeds it
    }
    takeHold();
  }

  // Fingers report in turn, so the zoom wobbles. Measured from the last event and not from this
  // moment, the wobble would push the view off the board's edges.
  function takeHold() {
    const grip = gripOf(fingers);
    start = grip && { point: view.pointAt(grip.middle), zoom: view.zoom, spread: grip.spread };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const finger = fingers.get(event.pointerId);
    if (!finger) {
      return;
    }
    const earlier = fingersAtWork(fingers);
    finger.place = placeOfPointer(event);
    if (!isPinch) {
      countFingers(earlier, event.timeStamp);
    }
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
    const isBrief = event.timeStamp - (fingers.get(event.pointerId)?.landed ?? 0) < AT_ONCE_MS;
    const isTap = event.type === "pointerup" && isBrief && fingersAtWork(fingers).length === 0;
    if (isTap && !event.isPrimary && !isPinch) {
      clickUnder(event); // while a thumb rests on the page, the browser makes no click of a tap
    }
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
  // A pinch takes back its own first finger's stroke, and never an earlier one such as a typed 1.
  svg.addEventListener("pointerdown", () => game.endStroke());
}

/**
 * Press the button under a pointer. A detail of 2 lets `ignoreSecondTaps` see a double tap.
 * @param {PointerEvent} event
 */
function clickUnder({ clientX, clientY }) {
  const click = new MouseEvent("click", { bubbles: true, detail: 2, clientX, clientY });
  document.elementFromPoint(clientX, clientY)?.closest("button")?.dispatchEvent(click);
}

/** @param {MouseEvent} event */
function placeOfPointer(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * Return the middle of the first two fingers at work and how far apart they are, or null.
 * @param {Map<number, Finger>} fingers
 */
function gripOf(fingers) {
  const [one, other] = fingersAtWork(fingers).map((finger) => finger.place);
  if (!other) {
    return null;
  }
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
