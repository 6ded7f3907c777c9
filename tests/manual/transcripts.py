"""The commands that the manual shows after '$ '. Run this file to rewrite their output."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.txt", *sorted((ROOT / "docs").glob("*.md"))]
# A command, and its output: up to the next command or the end of the block.
IN_PAGE = re.compile(r"(?m)^()\$ (.*)\n((?:(?!\$ |```).*\n)*)")
IN_README = re.compile(r"(?m)^(  )\$ (.*)\n((?:  (?!\$ ).*\n)*)")
# Whether this line is printed depends on the machine.
NO_SANDBOX = re.compile(r"(?m)^the programs run with all your rights, .*\n")


def rerun(page, folder):
    """The page with each command's output and status as they are now, and the pictures they make.

    Commands run in a copy of the project.
    """
    project, programs = folder / "project", folder / "bin"
    # With __pycache__, or each page would compile the project anew.
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "tests"))
    programs.mkdir()
    starts = {
        "python3": "",
        "clingo": "-m clingo",
        "hourmaze": "-m puzzlecore.hourmaze",
        "puzzlelab": "-m puzzlelab",
    }
    for name, start in starts.items():
        (programs / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {start} "$@"\n'
        )
        (programs / name).chmod(0o755)
    env = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}", "PYTHONPATH": str(project)}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    here, pictures = project, {}

    def replace(match):
        nonlocal here
        indent, command = match[1], match[2]
        if command.startswith("cd "):
            here /= command[3:]
            return match[0]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        result = subprocess.run(["sh", "-c", command], cwd=here, env=env, **options)
        output = NO_SANDBOX.sub("", result.stdout)
        output += f"[exit {result.returncode}]" * bool(result.returncode)
        for picture in re.findall(r"-o (docs/\S+)", command):
            pictures[ROOT / picture] = (here / picture).read_text("utf-8")
        return "".join(
            f"{indent}{line}".rstrip() + "\n" for line in [f"$ {command}", *output.splitlines()]
        )

    pattern = IN_README if page.suffix == ".txt" else IN_PAGE
    return {page: pattern.sub(replace, page.read_text("utf-8")), **pictures}


if __name__ == "__main__":
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        with tempfile.TemporaryDirectory() as folder:
            for path, text in rerun(page, Path(folder)).items():
                path.write_text(text, "utf-8")
