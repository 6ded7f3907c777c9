"""The lab takes the rules from the assignments' files, so it refuses to run on edited ones.

Students edit those files. An installed lab has its own copies, and never sees the edits. But
`pip install -e`, or an import from the project's folder, would make an edited file the measure of
every verdict: it would find no fault in itself.
"""

import zlib
from importlib.util import find_spec
from pathlib import Path

from puzzlecore.errors import PuzzleError

# When you change one of these files for a release, copy its new checksum from the refusal.
CHECKSUMS = {
    "hourmaze.py": "748f2482",
    "hourmaze.lp": "000d6265",
    "masyu/masyuKB.lp": "6b64d546",
    "masyu/board.py": "65d34937",
}


def require() -> None:
    """Refuse the files that Python would import, unless they are the released ones."""
    for name, expected in CHECKSUMS.items():
        path = _locate(name)
        found = _checksum(path)
        if found != expected:
            raise PuzzleError(
                f"{path}: this is not the original (checksum: {found}), and the lab would take "
                "the rules from it; install an unedited copy of the project, without -e, and use "
                "its puzzlelab command"
            )


def _locate(name: str) -> Path:
    """Find a file beside the module of its assignment. Importing an edited one might run it."""
    module = find_spec("masyu" if name.startswith("masyu/") else "hourmaze")
    if module is None or module.origin is None:
        raise PuzzleError(f"{name} is missing; install the project again")
    return Path(module.origin).with_name(Path(name).name)


def _checksum(path: Path) -> str:
    """Return a file's CRC-32, which is the same with the line ends of Windows."""
    try:
        data = path.read_bytes()
    except OSError:
        return "none, it cannot be read"
    return format(zlib.crc32(data.replace(b"\r\n", b"\n")), "08x")
