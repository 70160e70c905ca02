from collections.abc import Sequence
from typing import Any, Self, final

from typing_extensions import disjoint_base

__all__ = [
    "Automaton",
    "Graph",
    "Job",
    "Model",
    "ModelError",
    "Solution",
    "Var",
    "Walkthrough",
    "__version__",
    "ask",
    "explain",
    "flatten",
    "set",
    "set_log_level",
]
__version__: str

class ModelError(ValueError): ...

@final
class Model:
    def __new__(cls) -> Self: ...
    def copy(self) -> Model: ...
    def post(
        self, item: object, name: str | None, consistency: str, is_definition: bool = False
    ) -> bool: ...
    def check(self, sum: object) -> None: ...
    def has_constraint(self, name: str) -> bool: ...

@disjoint_base
class Var:
    def __new__(
        cls,
        model: Model,
        name: str | None,
        ranges: Sequence[tuple[int, int]] | None,
        meaning: object = None,
    ) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def bounds(self) -> tuple[int, int]: ...

@final
class Automaton:
    def __new__(
        cls, start: int, transitions: Sequence[tuple[int, int, int]], accepting: Sequence[int]
    ) -> Self: ...

@final
class Graph:
    def __new__(cls, node_count: int, edges: Sequence[tuple[int, int]]) -> Self: ...

@final
class Solution:
    def value(self, var: Var) -> int: ...
    def values(self, items: Sequence[object]) -> list[int] | None: ...
    def __contains__(self, key: Var, /) -> bool: ...

@final
class Job:
    def news(self) -> list[Any] | None: ...
    def answer(self) -> Any: ...
    def wait(self) -> None: ...
    def cancel(self) -> None: ...
    def abandon(self) -> None: ...
    def progress(self) -> float: ...

@final
class Walkthrough:
    def write_trace(self, model: Model, trace: dict[str, Any]) -> Job: ...

def flatten(expr: object) -> tuple[list[tuple[int, Any]], int]: ...
def ask(model: Model, question: str, subject: object, options: dict[str, Any]) -> Job: ...
def explain(
    model: Model,
    supposed: Sequence[tuple[Var, int]],
    given: Sequence[tuple[Var, int]],
    noun: str,
    time_limit: float | None,
) -> Job: ...
def set(
    model: Model,
    answer: Sequence[Var],
    noun: str,
    question: str,
    details: dict[str, Any],
    time_limit: float | None,
) -> Job: ...
def set_log_level(level: int) -> None: ...
