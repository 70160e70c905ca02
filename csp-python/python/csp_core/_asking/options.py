"""The options of the questions that search for solutions."""

import os
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from threading import Event
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

from .._building.builder import Builder
from .._terms.expressions import BoolVar, Condition, Formula, condition
from .._terms.functions import flat
from .._terms.numbers import integer, natural
from .answers import Milestone, Solution
from .trace import Trace
from .waiting import Progress

Assignment: TypeAlias = Mapping[Any, SupportsIndex]

FLAGS = ("any_order", "solution_guided", "progress", "profile")


@dataclass(frozen=True, eq=False)
class Branch:
    """A phase of the search: these variables first, chosen in this way, with this value first."""

    vars: Iterable[Any]
    variable: Literal[
        "most_constrained",
        "input_order",
        "smallest_domain",
        "largest_domain",
        "smallest_min",
        "largest_max",
        "most_constraints",
        "max_regret",
        "dom_w_deg",
        "random",
    ] = "most_constrained"
    value: Literal[
        "auto",
        "min",
        "max",
        "median",
        "middle",
        "split",
        "reverse_split",
        "random",
        "exclude_min",
        "exclude_max",
    ] = "auto"


Engine = Literal["event", "lanes", "learning", "merging", "relaxation", "cores", "neighbourhoods"]


class Options(TypedDict, total=False):
    """The keyword arguments of the questions. `None` is the same as leaving one out.

    Which solutions count:
        given: A dict of values that they have. A key is a variable, or `~b` for a Boolean one.
        assume: Conditions that they meet.
        without: The names of constraints to switch off.
        project: Solutions that agree on these variables count as one.
        shard: `(k, n)` searches only part k of n, counting from 1.

    Limits:
        time_limit: In seconds.
        node_limit: In nodes of the search.
        memory_limit: In bytes, for all threads together.
        gap_limit: Ends an optimisation whose best solution is proved within so much of the optimum.
        relative_gap_limit: The same as a share of the objective, such as 0.01.
        cancel: A `threading.Event`. Setting it from another thread acts as a limit.

    Steering the search:
        threads: How many to search on. With several, which solution comes first varies.
        hint: A dict of values to try first, or a `Solution` of this model.
        branch: A `Branch`, or one for each phase.
        any_order: Makes `hint` and `branch` mere advice, and lets a `limit` take any solutions.
        restarts: Starts afresh after 1, 1, 2, 1, 1, 2, 4, ... times so many failures.
        solution_guided: When optimising, stays near the best solution so far.
        seed: For the random choices.
        engine: Forces "event", "lanes", "learning" or "merging", or to optimise also
            "relaxation", "cores" or "neighbourhoods". By default they race.

    Watching it:
        progress: `True` shows a bar. A function is called now and then with the share that is done.
        on_progress: When optimising, gets a `Milestone` for each better solution, and about once a
            second. If it returns `True`, that cancels the search.
        trace: A `Trace`, or the path of a file to write one to.
        profile: Fills in `statistics.profile`.
    """

    given: Assignment | None
    assume: Condition | bool | Iterable[Any] | None
    without: str | Iterable[str] | None
    project: Iterable[Any] | None
    shard: tuple[int, int] | None
    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None
    gap_limit: int | None
    relative_gap_limit: float | None
    cancel: Event | None
    threads: int | None
    hint: Assignment | Solution | None
    branch: Branch | Iterable[Branch] | None
    any_order: bool | None
    restarts: int | None
    solution_guided: bool | None
    seed: int | None
    engine: Engine | None
    progress: Progress
    on_progress: Callable[[Milestone], object] | None
    trace: Trace | str | os.PathLike[str] | None
    profile: bool | None


def for_engine(model: Builder, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, checked and in the forms that the native module reads."""
    read = {}
    for key, value in options.items():
        if key not in Options.__optional_keys__:
            raise TypeError(
                f"{key!r} is no option: choose from {', '.join(Options.__annotations__)}"
            )
        is_given = bool(value) if key in FLAGS else value is not None
        if is_given and key not in ("cancel", "trace"):
            read[key] = _checked(model, key, value)
    if (trace := options.get("trace")) is not None:
        read["trace"] = (trace if isinstance(trace, Trace) else Trace(trace))._for_engine(model)
    return read


def _checked(model: Builder, key: str, value: Any) -> Any:
    match key:
        case "hint" if isinstance(value, Solution):
            return [(var, int(value[var])) for var in value._own()]
        case "gap_limit" if isinstance(value, float):
            raise TypeError("gap_limit must be an integer; for a share, use relative_gap_limit")
        case "on_progress" if not callable(value):
            raise TypeError(f"on_progress must be a function, such as print, not {value!r}")
        case "given" | "hint":
            return pairs(value)
        case "assume":
            return [model._assumption(condition(item)) for item in flat(value)]
        case "without" | "project":
            return flat(value)
        case "time_limit":
            return seconds(value)
        case "relative_gap_limit":
            return _not_negative(value, key, "a number")
        case "node_limit" | "memory_limit" | "gap_limit":
            return natural(value, key)
        case "threads" | "restarts":
            return natural(value, key, 1)
        case "seed":
            return seed(value)
        case "shard":
            return "/".join(str(integer(number, key)) for number in value)
        case "branch":
            return [(flat(phase.vars), phase.variable, phase.value) for phase in flat(value)]
    return value


def pairs(values: Assignment | None) -> list[tuple[Any, int]]:
    """Each variable with its value."""
    if not isinstance(values, Mapping | None):
        raise TypeError(f"expected a dict from variables to values, not {type(values).__name__}")
    return [_pair(key, value) for key, value in (values or {}).items()]


def _pair(key: Any, value: SupportsIndex) -> tuple[Any, int]:
    if isinstance(key, Formula) and key._kind == "~" and isinstance(key._args[0], BoolVar):
        return key._args[0], 1 - integer(value, str(key))
    return key, integer(value, getattr(key, "name", ""))


def seconds(limit: object) -> float | None:
    """A time limit, if there is one."""
    return None if limit is None else _not_negative(limit, "time_limit", "a number of seconds")


def _not_negative(value: object, name: str, kind: str) -> float:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be {kind}, not {value!r}")
    if not float(value) >= 0:
        raise ValueError(f"{name} must be at least 0, not {value}")
    return float(value)


def seed(value: SupportsIndex) -> int:
    """Any integer of 64 bits, without its sign."""
    return integer(value, "seed") % (1 << 64)


def seed_or_any(value: SupportsIndex | None) -> int:
    """Without one, it is drawn from the module `random`."""
    return random.getrandbits(64) if value is None else seed(value)
