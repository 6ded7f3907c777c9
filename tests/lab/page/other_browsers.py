"""Solve a puzzle of each kind in Firefox and in WebKit, by mouse and keys. `.ci/browsers` runs it.

Both browsers take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette,
since Debian has no geckodriver. The only argument is a folder for the screenshots.
"""

import json
import socket
import subprocess
import sys
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import puzzlelab

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
MAZE = EXAMPLES / "dom1.txt"
MASYU = EXAMPLES / "masyu02.txt"
HOST = "127.0.0.1"
PATIENCE = 120  # seconds
WIDE = {"width": 1280, "height": 900}
NARROW = {"width": 500, "height": 850}  # Firefox's window gets no narrower
# Marionette's name for each command, and WebDriver's method and path.
COMMANDS = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}
PRESS = {"type": "pointerDown", "button": 0}
RELEASE = {"type": "pointerUp", "button": 0}


def free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(command, port):
    """Run a program, and give a connection to it as soon as it listens."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while process.poll() is None and time.monotonic() < deadline:
                try:
                    connection = socket.create_connection((HOST, port), PATIENCE)
                    break
                except ConnectionRefusedError:
                    time.sleep(0.2)
            else:
                sys.exit(f"{command[0]} did not start")
            with connection:
                yield connection
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """Start Firefox, and give a function that sends it a command."""
    port = free_port()
    settings = f'user_pref("marionette.port", {port});\nuser_pref("network.dns.disabled", true);\n'
    (folder / "user.js").write_text(settings)
    with serving(["firefox-esr", "--marionette", "--profile", folder], port) as connection:
        stream = connection.makefile("rb")

        def receive():
            """Read a message: its length, a colon, and JSON."""
            length = b""
            while (sign := stream.read(1)).isdigit():
                length += sign
            return json.loads(stream.read(int(length)))

        def send(name, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert error is None, error
            return (result or {}).get("value")

        receive()  # its greeting
        send("NewSession")
        yield send


@contextmanager
def webkit(_folder):
    """Start WebKit, and give a function that sends it a command."""
    port = free_port()

    def request(method, path, body=None):
        connection = HTTPConnection(HOST, port, PATIENCE)
        connection.request(method, path, json.dumps(body) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def send(name, **parameters):
        method, path = COMMANDS[name]
        return request(method, f"/session/{session}/{path}", parameters)

    with serving(["WebKitWebDriver", f"--port={port}"], port):
        session = request("POST", "/session", {"capabilities": {}})["sessionId"]
        try:
            yield send
        finally:
            request("DELETE", f"/session/{session}")


class Visitor:
    """A person in front of a browser. Rows and columns count from 1."""

    def __init__(self, send):
        self.send = send

    def ask(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def open(self, address, window):
        self.send("Navigate", url="about:blank")
        self.send("SetWindowRect", **window)
        self.send("Navigate", url=address)

    def to_cell(self, row, column):
        matrix = "document.getElementById('board').getScreenCTM()"
        place = self.ask(
            f"new DOMPoint({column - 0.5}, {row - 0.5}).matrixTransform({matrix}).toJSON()"
        )
        return {"type": "pointerMove", "x": round(place["x"]), "y": round(place["y"])}

    def use_mouse(self, *actions):
        self.send(
            "PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )

    def click(self, selector):
        box = self.ask(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.use_mouse({"type": "pointerMove", "x": round(x), "y": round(y)}, PRESS, RELEASE)

    def type(self, text):
        actions = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def is_solved(self):
        return not self.ask("document.getElementById('finish').hidden")

    def photograph(self, path):
        path.write_bytes(b64decode(self.send("TakeScreenshot", full=False)))


def solve_maze(visitor, picture):
    """Rule an hour out and see it struck. Then enter the hours, by keys and by the pad in turn."""
    maze = puzzlelab.load(MAZE)
    clues = puzzlelab.start(maze).hours
    hours = [each for each in puzzlelab.solve(maze).hours.items() if each[0] not in clues]
    visitor.use_mouse(visitor.to_cell(*hours[0][0]), PRESS, RELEASE)
    visitor.type("p34cx7w")
    struck = "getComputedStyle(document.querySelector('.maze-pad-crossed span'))"
    assert visitor.ask(f"{struck}.textDecorationLine") == "line-through"
    visitor.photograph(picture)
    for number, (cell, hour) in enumerate(hours):
        visitor.use_mouse(visitor.to_cell(*cell), PRESS, RELEASE)
        if number % 2:
            visitor.click(f'[data-hour="{hour}"]')
        else:
            visitor.type(f"{hour:x}")


def solve_masyu(visitor, picture):
    """Follow a hint to its argument. Then draw the whole loop in one drag."""
    visitor.type("hhh")
    assert visitor.ask("document.querySelector('.loop-conclusion') !== null")
    visitor.photograph(picture)
    segments = set(puzzlelab.solve(puzzlelab.load(MASYU)).segments)
    way = [min(segments)[0]]
    while segments:
        segment = next(each for each in segments if way[-1] in each)
        segments.remove(segment)
        way += [end for end in segment if end != way[-1]]
    first, *rest = (visitor.to_cell(*cell) for cell in way)
    visitor.use_mouse(first, PRESS, *rest, RELEASE)


def main(pictures, folder):
    pictures.mkdir(parents=True, exist_ok=True)
    page = folder / "page.html"
    program = Path(sys.executable).with_name("puzzlelab")
    subprocess.run([program, "play", MAZE, MASYU, "-o", page], check=True)
    for browser in (firefox, webkit):
        with browser(folder) as send:
            visitor = Visitor(send)
            for number, (solve, window) in enumerate(
                [(solve_maze, NARROW), (solve_masyu, WIDE)], 1
            ):
                name = f"{browser.__name__}-{solve.__name__}"
                address = f"{page.as_uri()}#{number}"
                visitor.open(address, window)
                assert not visitor.is_solved(), name
                solve(visitor, pictures / f"{name}.png")
                assert visitor.is_solved(), name
                visitor.open(address, window)
                assert visitor.is_solved(), f"{name}: the game was not saved"
                print(f"{name}: solved, and still so after a reload")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
