"""Keeping a graded program away from the teacher's files, with bubblewrap on Linux.

A program starts in an empty file system, without a network, and sees no other process. Paths are
then shown to it, each under its usual name: the system and the installed tools to read, and its own
folder to write. A private path that lies inside a shown folder is covered up again.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from puzzlecore.processes import subprocesses
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import installed

# Without --cap-drop, a program of root's could undo the mounts.
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--as-pid-1")

# Nobody waits for bubblewrap's own first process, so the CPU time of all below it would be lost.
# This shell takes its place. It is silenced, or it would add words such as 'Killed' to the errors.
_FIRST_PROCESS = ("/bin/sh", "-c", 'exec 3>&2 2>/dev/null; (exec "$@" 2>&3 3>&-); exit $?', "sh")

# Any other variable of the environment may hold a secret.
_KEPT_VARIABLES = {
    *("PATH", "HOME", "USER", "LOGNAME", "LANG", "LANGUAGE", "TZ", "LD_LIBRARY_PATH"),
    *("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONUTF8", "PYTHONHASHSEED", "VIRTUAL_ENV"),
    *("PYENV_ROOT", "PYENV_VERSION", "CONDA_PREFIX", "JAVA_HOME", "CLASSPATH"),
    *("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"),
}
_TEMPORARY_VARIABLES = ("TMPDIR", "TEMP", "TMP", "XDG_CACHE_HOME")
_TEMPORARY = "/tmp"
_MOST_LINKS = 40  # that Linux follows in one path
_TRIAL_SECONDS = 20


class Unavailable(Exception):
    """There is no working bubblewrap. The message says why."""


@dataclass(frozen=True)
class Sandbox:
    """What a program may see and change. With no `bubblewrap`, nothing is kept from it."""

    bubblewrap: str | None = None  # the path of bwrap
    private: tuple[Path, ...] = ()  # real paths
    readable: tuple[Path, ...] = ()  # real paths, as are the writable ones
    writable: tuple[Path, ...] = ()
    links: tuple[Path, ...] = ()  # the symbolic links that lead to those

    def reading(self, *paths: str | Path) -> "Sandbox":
        """Return a sandbox that shows these files or folders too, if they exist now.

        Links are followed, so never give a path that a graded program could have made.
        """
        if not self.bubblewrap:
            return self
        real, links = _resolved(paths)
        return replace(self, readable=self.readable + real, links=self.links + links)

    def writing(self, *paths: str | Path) -> "Sandbox":
        """Return a sandbox in which these files or folders can be changed too."""
        if not self.bubblewrap:
            return self
        real, links = _resolved(paths)
        return replace(self, writable=self.writable + real, links=self.links + links)

    def around(self, worker: Worker, folder: str = "/") -> AbstractContextManager[object]:
        """Put a worker into the sandbox for a block. `folder` exists there, if only empty."""
        if not self.bubblewrap:
            return nullcontext()
        return worker.confined(self.prefix(folder))

    def prefix(
        self, folder: str, temporary: str | None = None, variables: Collection[str] = ()
    ) -> list[str]:
        """Return the words to put before a command, to run it in `folder` inside the sandbox.

        `temporary` is an empty folder that serves as its /tmp, which otherwise is in memory.
        `variables` names what passes from the environment, beside the usual settings.
        """
        if not self.bubblewrap:
            return []
        words = [self.bubblewrap, *_ISOLATION, "--proc", "/proc", "--dev", "/dev"]
        for place in (_TEMPORARY, "/dev/shm"):
            words += ["--bind", temporary, place] if temporary else ["--tmpfs", place]
        words += [*_mounts(self), "--dir", folder]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder]
        for name in os.environ:
            if name not in _KEPT_VARIABLES and name not in variables and not name.startswith("LC_"):
                words += ["--unsetenv", name]
        for name in _TEMPORARY_VARIABLES:
            words += ["--setenv", name, _TEMPORARY]
        return [*words, "--", *_FIRST_PROCESS]


NO_SANDBOX = Sandbox()


def create(private: Iterable[str] = (), commands: Sequence[str] = ()) -> Sandbox:
    """Return a sandbox that shows only the system and the installed tools, or raise Unavailable.

    The home folder, the current one and the temporary one are private, beside those given.
    `commands` are programs that must run even if they are not on the PATH.
    """
    if sys.platform != "linux":
        raise Unavailable("the sandbox needs Linux")
    bubblewrap = shutil.which("bwrap")
    if bubblewrap is None:
        raise Unavailable("bubblewrap is not installed")
    system = Sandbox(os.path.abspath(bubblewrap)).reading(*installed.SYSTEM_FOLDERS)
    _require_working(system)

    places = [os.path.expanduser("~"), os.curdir, tempfile.gettempdir(), *private]
    hidden = tuple(Path(os.path.realpath(place)) for place in places)
    tools = installed.tools(commands, hidden)
    return replace(system, private=hidden).reading(*tools, *installed.own_modules())


def _require_working(sandbox: Sandbox) -> None:
    """Try it: many containers, and some systems, forbid the namespaces that bubblewrap needs."""
    command = [*sandbox.prefix("/"), "/bin/sh", "-c", ":"]
    nowhere = subprocess.DEVNULL
    try:
        with subprocesses.start(
            command, stdin=nowhere, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as child:
            if child.ends_within(_TRIAL_SECONDS) and child.wait() == 0:
                return
            child.stop()
            assert child.stdout
            cause = child.stdout.readline().decode(errors="replace").strip()
    except OSError as error:
        cause = str(error.strerror)
    raise Unavailable(f"bubblewrap does not work here ({cause or 'it gave no reason'})")


def _resolved(paths: Iterable[str | Path]) -> tuple[tuple[Path, ...], tuple[Path, ...]]:
    """Return the real paths of those that exist, and the links that lead there."""
    real = []
    links = []
    for path in paths:
        if os.path.exists(path):
            real.append(Path(os.path.realpath(path)))
            links += _links_on_the_way(Path(path).absolute())
    return tuple(dict.fromkeys(real)), tuple(dict.fromkeys(links))


def _links_on_the_way(path: Path) -> list[Path]:
    """List the symbolic links that the system follows to reach a path."""
    links: list[Path] = []
    reached = Path("/")
    ahead = list(path.parts)
    while ahead and len(links) <= _MOST_LINKS:
        step = Path(os.path.normpath(reached / ahead.pop(0)))
        if step.is_symlink():
            links.append(step)
            ahead = [*step.readlink().parts, *ahead]
        else:
            reached = step
    return links


def _mounts(sandbox: Sandbox) -> list[str]:
    """Return the options that show and cover the paths. An inner path overrides an outer."""
    is_shown: dict[Path, bool] = {}

    def is_visible(path: Path) -> bool:
        for place in (path, *path.parents):
            if place in is_shown:
                return is_shown[place]
        return False

    words = []
    covers = []
    for path in sorted({*sandbox.private, *sandbox.readable, *sandbox.writable}):  # outer first
        name = str(path)
        if path in sandbox.writable:
            words += ["--bind", name, name]
            is_shown[path] = True
        elif path in sandbox.readable:
            if not is_visible(path):
                words += ["--ro-bind-try", name, name]
                is_shown[path] = True
        elif is_visible(path) and path.is_dir():
            words += ["--tmpfs", name]
            covers.append(name)
            is_shown[path] = False
        elif is_visible(path) and path.exists():
            words += ["--ro-bind", os.devnull, name]
    for link in dict.fromkeys(sandbox.links):
        if not is_visible(link):
            words += ["--symlink", os.readlink(link), str(link)]
    for name in covers:  # only now, as the paths inside them had to be made first
        words += ["--remount-ro", name]
    return words
