"""The saved form of expressions and models: compressed JSON, in which a shared part stands once.

`pickle` would recurse into a deep expression, and would tie what users store to our classes.
"""

import json
import pickle
import threading
import uuid
import zlib
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from .._native import ModelError
from .numbers import Domain

VERSION = 1
Saved = tuple[int, bytes, tuple[Callable[..., object], ...]]
"""The version, the data, and the predicates, which `pickle` has to save itself."""

_KINDS: dict[str, type[Any]] = {}
_variables: WeakValueDictionary[str, Any] = WeakValueDictionary()
"""Those that have been saved or loaded in this process, so that each comes back as itself."""
_lock = threading.Lock()
_trying = threading.local()


class Part:
    """Something that is saved as its `_fields`, and loaded by passing those to `_restore`."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("csp_core."):
            _KINDS[cls.__name__] = cls

    def _fields(self) -> tuple[Any, ...]:
        raise NotImplementedError

    @classmethod
    def _restore(cls, *fields: Any) -> Any:
        return cls(*fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (save(self),)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        """None of them changes once it is made."""
        return self


def key_of(var: Any) -> str:
    """What tells a variable from all others, in every process."""
    with _lock:
        if not hasattr(var, "_key"):
            var._key = uuid.uuid4().hex
            _variables[var._key] = var
    return str(var._key)


def variable(key: str, make: Callable[[], Any]) -> Any:
    """The variable with this key, which is made if this process has none."""
    with _lock:
        if (var := _variables.get(key)) is None:
            var = _variables[key] = make()
            var._key = key
    return var


def save(value: Any) -> Saved:
    """`value` is made of parts, domains, tuples, lists, numbers, strings and functions."""
    text, functions = written(value)
    for function in functions:
        _check(function)
    return VERSION, zlib.compress(text.encode()), functions


def written(value: Any) -> tuple[str, tuple[Callable[..., object], ...]]:
    """Its JSON and its functions, which are equal for values that were written alike."""
    places: dict[int, int] = {}
    entries: list[Any] = []
    functions: list[Callable[..., object]] = []
    missing: list[Part] = []

    def encoded(item: Any) -> Any:
        if item is None or isinstance(item, int | str):
            return item
        if isinstance(item, tuple | list):
            return list(map(encoded, item))
        if isinstance(item, Domain):
            return {"ranges": item.ranges}
        if not isinstance(item, Part):
            functions.append(item)
            return {"function": len(functions) - 1}
        if id(item) not in places:
            missing.append(item)
        return {"part": places.get(id(item))}

    encoded(value)
    while missing:
        if id(part := missing.pop()) in places:
            continue
        missing.append(part)
        waiting, known = len(missing), len(functions)
        fields = encoded(part._fields())
        if len(missing) == waiting:
            places[id(missing.pop())] = len(entries)
            kind = next(it for it in type(part).__mro__ if _KINDS.get(it.__name__) is it)
            entries.append([kind.__name__, *fields])
        else:
            del functions[known:]
    entries.append(encoded(value))
    return json.dumps(entries), tuple(functions)


def _check(function: Callable[..., object]) -> None:
    # A method may lead back to the model that is being saved.
    if getattr(_trying, "now", False):
        return
    _trying.now = True
    try:
        pickle.dumps(function)
    except Exception as error:
        raise pickle.PicklingError(
            f"the predicate {function!r} cannot be pickled, and so nor can its model: "
            f"define it at the top level of a module ({error})"
        ) from error
    finally:
        _trying.now = False


def load(saved: Saved, then: Callable[[Any], Any] = lambda value: value) -> Any:
    """The value that was saved, with tuples for its lists, or what `then` makes of it."""
    parts: list[Any] = []

    def decoded(item: Any) -> Any:
        match item:
            case list():
                return tuple(map(decoded, item))
            case {"part": place}:
                return parts[place]
            case {"function": place}:
                return saved[2][place]
            case {"ranges": ranges}:
                return Domain._of(list(decoded(ranges)))
        return item

    try:
        if (version := saved[0]) == VERSION:
            *entries, value = json.loads(zlib.decompress(saved[1]))
            for kind, *fields in entries:
                parts.append(_KINDS[kind]._restore(*decoded(fields)))
            return then(decoded(value))
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise ModelError(f"the saved model or expression is damaged: {error}") from error
    raise ModelError(
        f"this was saved in version {version!r} of the format, and this csp_core reads version "
        f"{VERSION}: upgrade it, unless the file is damaged"
    )
