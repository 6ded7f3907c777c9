"""What a worker sends back: plain data, and the project's own records and errors.

A worker runs other people's programs, and an ordinary pickle can call any function. So a record
travels as the name of its class and its values, and the only function that a reply can call is
`_rebuild`, which fills in a blank object. Not even the __init__ of the class runs.

A record is a NamedTuple, a dataclass or an exception that one of our modules defines.
"""

import dataclasses
import io
import pickle
import sys
from collections.abc import Callable
from typing import IO, cast

from puzzlecore.errors import SolverError

_MOST_MB = 256
_LENGTH_BYTES = 8  # each reply begins with its length
_OUR_PACKAGES = ("hourmaze", "masyu", "puzzlecore", "puzzlelab")
# A pickle can call these methods of any object that it holds, so a record has none of them.
_HOOKS = ("__call__", "__setitem__", "__setstate__", "add", "append", "extend")


class BadReply(SolverError):
    """A reply holds something else than plain data and records, or is too large."""


def packed(reply: object) -> bytes:
    """Return the bytes that carry a reply, or raise BadReply."""
    stream = io.BytesIO()
    _RecordPickler(stream).dump(reply)
    data = stream.getvalue()
    _require_short(len(data))
    return len(data).to_bytes(_LENGTH_BYTES, "big") + data


def receive(stream: IO[bytes]) -> object:
    """Return the next reply, or None if the worker has gone."""
    length = int.from_bytes(stream.read(_LENGTH_BYTES), "big")
    _require_short(length)
    data = stream.read(length)
    if not data or len(data) < length:
        return None
    try:
        return _RecordUnpickler(io.BytesIO(data)).load()
    except Exception as error:  # a damaged pickle may raise nearly anything
        raise BadReply(f"the solver's process sent a reply that is refused: {error}") from None


def _require_short(length: int) -> None:
    if length > _MOST_MB * 2**20:
        raise BadReply(f"the solver's answer is past the size limit of {_MOST_MB} MB")


def _is_record(sort: type) -> bool:
    if sort is MemoryError:
        return True
    package, _, _ = sort.__module__.partition(".")
    if package not in _OUR_PACKAGES:
        return False
    written = [base for base in sort.__mro__ if base.__module__ != "builtins"]
    if any(hook in vars(base) for base in written for hook in _HOOKS):
        return False
    is_named_tuple = issubclass(sort, tuple) and hasattr(sort, "_fields")
    return is_named_tuple or dataclasses.is_dataclass(sort) or issubclass(sort, Exception)


class _RecordPickler(pickle.Pickler):
    def reducer_override(self, thing: object) -> tuple[Callable[..., object], tuple[object, ...]]:
        """Say how to rebuild a record. pickle asks this for all but plain data."""
        if thing is _rebuild:
            return NotImplemented  # type: ignore[no-any-return]
        sort = type(thing)
        if not _is_record(sort):
            raise BadReply(f"a worker cannot send a {sort.__name__}; expected data or a record")
        values: tuple[object, ...]
        if isinstance(thing, tuple):
            values = tuple(thing)
        elif isinstance(thing, Exception):
            values = (thing.args, vars(thing))
        else:
            values = tuple(getattr(thing, name) for name in _field_names(sort))
        return _rebuild, (sort.__module__, sort.__name__, values)


class _RecordUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Callable[..., object]:
        if (module, name) != (__name__, _rebuild.__name__):
            raise BadReply(f"it names {module}.{name}")
        return lambda *parts: _rebuild(*parts)  # a new function, since a pickle can alter it


def _rebuild(module: str, name: str, values: tuple[object, ...]) -> object:
    """Make a record. Its module must be loaded already: a reply imports nothing."""
    sort = vars(sys.modules[module]).get(name)
    if not isinstance(sort, type) or not _is_record(sort):
        raise BadReply(f"{module}.{name} is no record")
    if issubclass(sort, tuple):
        return tuple.__new__(sort, values)
    if issubclass(sort, Exception):
        error = sort.__new__(sort)
        error.args, attributes = cast(tuple[tuple[object, ...], dict[str, object]], values)
        vars(error).update(attributes)
        return error
    record: object = object.__new__(sort)
    for field, value in zip(_field_names(sort), values, strict=True):
        object.__setattr__(record, field, value)  # as a frozen dataclass does
    return record


def _field_names(sort: type) -> list[str]:
    return [field.name for field in dataclasses.fields(sort)]
