"""Drive a page of `puzzlelab play` in Chromium, for the tests and the benchmark."""

import os
import shutil
import time

PROGRAMS = ["chromium", "chromium-browser", "google-chrome"]
# The browser itself must ask for nothing outside, and can look up no name.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LOCAL = ("file:", "data:", "blob:", "about:", "http://127.0.0.1:")
BOARD = "svg[tabindex]"
PATIENCE_MS = 15_000
LONG_PRESS_MS = 600


def find_chromium():
    """Return the browser that PUZZLE_CHROMIUM names, or else one on PATH, or None."""
    if os.environ.get("PUZZLE_CHROMIUM"):
        return shutil.which(os.environ["PUZZLE_CHROMIUM"])
    for name in PROGRAMS:
        if shutil.which(name):
            return shutil.which(name)
    return None


class Player:
    """A person in front of one page. `page` is Playwright's; places are (x, y) in pixels."""

    def __init__(self, context):
        self.faults = []
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.page.route(lambda url: not url.startswith(LOCAL), self._refuse)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("console", self._note_error)
        self.board = self.page.locator(BOARD)
        self._devtools = context.new_cdp_session(self.page)

    def _refuse(self, route):
        self.faults.append(f"the page asked for {route.request.url}")
        route.abort()

    def _note_error(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def place(self, x, y):
        """Return the place of a point that is given in cells from the board's top left corner."""
        script = """(svg, [x, y]) => {
            const place = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
            return [place.x, place.y];
        }"""
        return tuple(self.page.eval_on_selector(BOARD, script, [x, y]))

    def centre(self, row, column):
        """Return the place of a cell's centre. Rows and columns count from 0."""
        return self.place(column + 0.5, row + 0.5)

    def click(self, selector):
        """Click the middle of an element. Playwright's own click waits for several frames."""
        script = """(element) => {
            element.scrollIntoView({block: "nearest"});
            const box = element.getBoundingClientRect();
            const place = [box.x + box.width / 2, box.y + box.height / 2];
            return element.contains(document.elementFromPoint(...place)) ? place : null;
        }"""
        place = self.page.eval_on_selector(selector, script)
        assert place, f"{selector} is hidden or covered"
        self.page.mouse.click(*place)

    def drag(self, *places, button="left"):
        """Drag the mouse through these places, with one event for each."""
        self.page.mouse.move(*places[0])
        self.page.mouse.down(button=button)
        for place in places[1:]:
            self.page.mouse.move(*place)
        self.page.mouse.up(button=button)

    def touch(self, event, *fingers, after=0):
        """Send touchStart or touchMove with the places of all fingers, or touchEnd with none.

        However busy the machine, a gesture takes no time but the seconds that are given as `after`.
        """
        if event == "touchStart" and len(fingers) == 1:
            self._touch_time = time.time()
        self._touch_time += after
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(fingers)]
        self._send_touch(event, points)

    def lift(self, number, place=(0, 0)):
        """Lift one of several fingers. They count from 0."""
        self._send_touch("touchEnd", [{"id": number, "x": place[0], "y": place[1]}])

    def _send_touch(self, event, points):
        touch = {"type": event, "touchPoints": points, "timestamp": self._touch_time}
        self._devtools.send("Input.dispatchTouchEvent", touch)

    def touch_drag(self, *places):
        """Drag one finger through these places. One place alone is a tap."""
        self.touch("touchStart", places[0])
        for place in places[1:]:
            self.touch("touchMove", place)
        self.touch("touchEnd")
        self.next_frame()

    def long_press(self, place, *then):
        """Hold one finger still, and then drag it. The page's timer makes this take real time."""
        self.touch("touchStart", place)
        self.page.evaluate("ms => new Promise(done => setTimeout(done, ms))", LONG_PRESS_MS)
        for later in then:
            self.touch("touchMove", later)
        self.touch("touchEnd")
        self.next_frame()

    def press_letter(self, letter, place, with_ctrl=False):
        """Press a letter of another layout, which has the place of this Latin one."""
        key = {"key": letter, "code": f"Key{place}", "modifiers": 2 if with_ctrl else 0}
        self._devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key})

    def set_text_size(self, pixels):
        """Change the size of text, as the browser's settings do. It is 16 by default."""
        self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})

    def next_frame(self):
        """Wait until the page has handled the events sent so far."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
