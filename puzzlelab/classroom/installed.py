"""Finding the interpreters, compilers and solvers that are installed outside the system's folders.

They often lie in the home folder, among things that a graded program must not see. So this module
names the parts of each installation, and not the folder around it.
"""

import os
import shutil
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

SYSTEM_FOLDERS = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/sys"),
    *("/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew"),
)

# What programs need from beside their bin/. Not share/: ~/.local/share holds the user's own data.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")
# A folder with one of these holds nothing but an installation: conda's, a JDK, pyenv's or its like.
_SIGNS_OF_INSTALLATION = ("conda-meta", "lib/jvm.cfg", "shims")
_USUAL_TOOLS = ("clasp", "clingo", "gringo", "python", "python3")
_OWN_FILES = ("hourmaze.py", "hourmaze.lp")  # which lie beside this project's packages
_LONGEST_FIRST_LINE = 256  # of a script, as Linux reads it


def is_within(path: Path, folders: Iterable[str | Path]) -> bool:
    """Tell whether a path is one of these folders, or lies below one."""
    text = os.path.join(path, "")
    return any(text.startswith(os.path.join(folder, "")) for folder in folders)


def own_modules() -> list[Path]:
    """List this project's modules, which a worker imports."""
    project = Path(__file__).parents[2]
    packages = [path for path in _modules_in(project) if path.is_dir()]
    return packages + [project / name for name in _OWN_FILES]


def tools(commands: Iterable[str], private: Collection[Path]) -> list[Path]:
    """List what this Python, these commands and the programs on the PATH need in order to run.

    No folder is listed that is one of the `private` ones, or that holds the home folder.
    """

    def may_be_shown(path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return real not in private and not is_within(Path.home(), [real])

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
        elif may_be_shown(folder) and not is_within(folder, found):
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
                if not is_within(real, SYSTEM_FOLDERS):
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
