"""The commands that the manual shows after '$ '. Run this file to rewrite their output."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.txt", *sorted((ROOT / "docs").glob("*.md"))]
# A command, and its output: up to the next command or the end of the block.
IN_PAGE = re.compile(r"(?m)^()\$ (.*)\n((?:(?!\$ |```).*\n)*)")
IN_README = re.compile(r"(?m)^(  )\$ (.*)\n((?:  (?!\$ ).*\n)*)")


def rerun(page, folder):
    """The page with each command's output as it is now. Commands run in a copy of the project."""
    project, programs = folder / "project", folder / "bin"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    programs.mkdir()
    for name, module in {
        "python3": "",
        "hourmaze": "hourmaze",
        "puzzlelab": "puzzlelab",
        "clingo": "clingo",
    }.items():
        (programs / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {module and "-m"} {module} "$@"\n'
        )
        (programs / name).chmod(0o755)
    env = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}", "PYTHONPATH": str(project)}
    here = project

    def replace(match):
        nonlocal here
        indent, command = match[1], match[2]
        if command.startswith("cd "):
            here /= command[3:]
            return match[0]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        output = subprocess.run(["sh", "-c", command], cwd=here, env=env, **options).stdout
        return "".join(
            f"{indent}{line}".rstrip() + "\n" for line in [f"$ {command}", *output.splitlines()]
        )

    return (IN_README if page.suffix == ".txt" else IN_PAGE).sub(replace, page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            page.write_text(rerun(page, Path(folder)), "utf-8")
