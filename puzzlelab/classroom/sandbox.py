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
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from puzzlecore.processes import subprocesses
from puzzlecore.processes.workers import Worker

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
_WAYS_OUT = (
    "for a sandbox, use Linux with a working bubblewrap (apt install bubblewrap; docs/marking.md "
    "has more), or else pass --no-sandbox (in Python, no_sandbox=True)"
)

_SYSTEM_FOLDERS = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/sys"),
    *("/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew"),
)

# What programs need from beside their bin/. Not share/: ~/.local/share holds the user's own data.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")
# A folder with one of these holds nothing but an installation: conda's, a JDK, pyenv's or its like.
_SIGNS_OF_INSTALLATION = ("conda-meta", "lib/jvm.cfg", "shims")
_USUAL_TOOLS = ("clasp", "clingo", "gringo", "python", "python3")
_PROJECT = ("hourmaze.py", "hourmaze.lp", "masyu/", "puzzlecore/", "puzzlelab/")
_LONGEST_FIRST_LINE = 256  # of a script, as Linux reads it


class NoSandbox(Exception):
    """A program was about to run without the sandbox that it needs.

    This is no Failure, so that no grader takes it for the program's fault.
    """


@dataclass(frozen=True)
class Sandbox:
    """What a program may see and change. With no `bubblewrap`, nothing is kept from it."""

    bubblewrap: str | None = None  # the path of bwrap
    private: tuple[Path, ...] = ()  # real paths
    readable: tuple[Path, ...] = ()  # real paths, as are the writable ones
    writable: tuple[Path, ...] = ()
    links: tuple[Path, ...] = ()  # the symbolic links that lead to those
    absence: str = ""  # why there is no bubblewrap
    is_required: bool = False  # if so, no program starts without bubblewrap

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

    def without_project(self) -> "Sandbox":
        """Return a sandbox that hides this project, even where it lies among Python's packages."""
        hidden = project_files()
        shown = tuple(path for path in self.readable if path not in hidden)
        return replace(self, private=(*self.private, *hidden), readable=shown)

    def around(self, worker: Worker, folder: str = "/") -> AbstractContextManager[object]:
        """Give a worker a new process for a block, in the sandbox if there is one.

        `folder` exists there, if only empty.
        """
        return worker.confined(self.prefix(folder) if self.bubblewrap else ())

    def prefix(
        self, folder: str, temporary: str | None = None, variables: Collection[str] = ()
    ) -> list[str]:
        """Return the words to put before a command, to run it in `folder` inside the sandbox.

        `temporary` is an empty folder that serves as its /tmp, which otherwise is in memory.
        `variables` names what passes from the environment, beside the usual settings.
        Raise NoSandbox if one is required and there is none.
        """
        if not self.bubblewrap:
            if self.is_required:
                raise NoSandbox(f"it would have all your rights, as {self.absence}; {_WAYS_OUT}")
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


def create(
    private: Iterable[str] = (), commands: Sequence[str] = (), is_wanted: bool = True
) -> Sandbox:
    """Return a sandbox that shows only the system, the installed tools and this project.

    The home folder, the current one and the temporary one are private, beside those given.
    `commands` are programs that must run even if they are not on the PATH.
    If one is wanted and cannot be had, the result still serves workers, but starts no program.
    """
    if not is_wanted:
        return Sandbox(absence="--no-sandbox was given")
    if sys.platform != "linux":
        return Sandbox(absence="the sandbox needs Linux", is_required=True)
    bubblewrap = shutil.which("bwrap")
    if bubblewrap is None:
        return Sandbox(absence="bubblewrap is not installed", is_required=True)
    system = Sandbox(os.path.abspath(bubblewrap)).reading(*_SYSTEM_FOLDERS)
    if cause := _why_it_fails(system):
        return Sandbox(absence=f"bubblewrap does not work here ({cause})", is_required=True)

    places = [os.path.expanduser("~"), os.curdir, tempfile.gettempdir(), *private]
    hidden = tuple(Path(os.path.realpath(place)) for place in places)
    return replace(system, private=hidden).reading(*_tools(commands, hidden), *project_files())


def project_files() -> list[Path]:
    """List the real paths of this project's modules and encodings, which a worker needs."""
    top = Path(__file__).parents[2]
    found = [*(top / name for name in _PROJECT), *top.glob("__pycache__/hourmaze.*")]
    return [path.resolve() for path in found]


def is_within(path: str | Path, *folders: str | Path) -> bool:
    """Tell whether a path is one of these folders, or lies below one."""
    text = os.path.join(path, "")
    return any(text.startswith(os.path.join(folder, "")) for folder in folders)


def _why_it_fails(sandbox: Sandbox) -> str:
    """Try it, and return '' if it works. Many containers and some systems forbid its namespaces."""
    command = [*sandbox.prefix("/"), "/bin/sh", "-c", ":"]
    try:
        with subprocesses.start(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as child:
            if child.ends_within(_TRIAL_SECONDS) and child.wait() == 0:
                return ""
            child.stop()
            assert child.stdout
            return child.stdout.readline().decode(errors="replace").strip() or "it gave no reason"
    except OSError as error:
        return str(error.strerror)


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


# The installed tools ------------------------------------------------------------------------------
#
# Interpreters, compilers and solvers often lie in the home folder, among things that a program must
# not see. So the parts of each installation are shown, and not the folder around it.


def _tools(commands: Iterable[str], private: Collection[Path]) -> list[Path]:
    """List what this Python, these commands and the programs on the PATH need in order to run.

    No folder is listed that is one of the `private` ones, or that holds the home folder.
    """

    def may_be_shown(path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return real not in private and not is_within(Path.home(), real)

    found = _folders_in("LD_LIBRARY_PATH") + _folders_in("CLASSPATH")
    for prefix in [Path(sys.prefix), Path(sys.base_prefix), *_folders_in("JAVA_HOME")]:
        found += _installation(prefix)
    for folder in _folders_in("PATH"):
        found += _around_programs(folder)
        if may_be_shown(folder):
            found.append(folder)
            for link in _links_out_of_the_system(folder):
                found += _program(link)
    for command in [sys.executable, *_USUAL_TOOLS, *commands]:
        if program := shutil.which(command):
            path = Path(os.path.abspath(program))
            found += _program(path) + _interpreter_of(path)
    for entry in sys.path:
        folder = Path(os.path.abspath(entry))
        if folder.name in ("site-packages", "dist-packages"):
            found.append(folder)
        elif may_be_shown(folder) and not is_within(folder, *found):
            found += _modules_in(folder)
    return [path for path in dict.fromkeys(found) if may_be_shown(path)]


def _folders_in(variable: str) -> list[Path]:
    entries = os.environ.get(variable, "").split(os.pathsep)
    return [Path(os.path.normpath(entry)) for entry in entries if os.path.isabs(entry)]


def _installation(prefix: Path) -> list[Path]:
    parts = [prefix / name for name in _PARTS]
    if any(os.path.exists(prefix / sign) for sign in _SIGNS_OF_INSTALLATION):
        parts.append(prefix)
    return parts


def _around_programs(folder: Path) -> list[Path]:
    """List what the programs in a folder need beside themselves."""
    if folder.name in ("bin", "shims"):
        return _installation(folder.parent)
    return [path for path in _entries(folder) if path.match("lib*.so*")]


def _program(path: Path) -> list[Path]:
    """List a program, and its installation both where it is named and where it really is."""
    real = Path(os.path.realpath(path))
    return [path, *_around_programs(path.parent), *_around_programs(real.parent)]


def _interpreter_of(script: Path) -> list[Path]:
    """List the program that a script's #! line names, with its installation."""
    with suppress(OSError), open(script, "rb") as file:
        line = os.fsdecode(file.readline(_LONGEST_FIRST_LINE))
        words = line.removeprefix("#!").split()
        if line.startswith("#!") and words and os.path.isabs(words[0]):
            return _program(Path(words[0]))
    return []


def _links_out_of_the_system(folder: Path) -> list[Path]:
    """List the links in a folder that lead to a program outside the system's folders."""
    links = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink() and os.path.isfile(entry) and os.access(entry, os.X_OK):
                real = Path(os.path.realpath(entry))
                if not is_within(real, *_SYSTEM_FOLDERS):
                    links.append(Path(entry))
    return links


def _modules_in(folder: Path) -> list[Path]:
    """List what Python can import from a folder, such as that of an editable project."""
    modules = []
    for path in _entries(folder):
        if path.suffix in (".py", ".so") or os.path.isfile(path / "__init__.py"):
            modules.append(path)
    return modules


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []
