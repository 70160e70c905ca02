"""The half of `Model` that asks for solutions."""

import logging
import random
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._building.builder import Builder
from .._terms.expressions import Condition, IntVar, Operand, Term, term
from .._terms.functions import flat, terms
from .._terms.numbers import Domain, natural
from . import waiting
from .answers import Best, LimitReached, Milestone, ProfileRow, Solution, Statistics
from .options import Options, for_engine

Answer = TypeVar("Answer")

MOST_SAMPLED_VALUES = 1 << 28
"""Two gigabytes. The engine could not recover from asking for more memory than there is."""

_log = logging.getLogger("csp_core")


class Questions(Builder):
    """Each question takes the `Options`, and raises `LimitReached` rather than guess.

    What the engine has set up and learned is kept for the next question, until the model changes.
    A search that is traced, profiled or logged starts afresh, so that it shows every step.
    """

    statistics: Statistics | None = None
    """Those of the latest question that ran to its end or to a limit."""
    _switches: frozenset[str] = frozenset()

    def solve(self, **options: Unpack[Options]) -> Solution | None:
        """Some solution, or `None` if there is none."""
        found, statistics = self._ask("first", None, options)
        return _whole(None, statistics) if found is None else Solution(found, self)

    def solutions(self, limit: int | None = None, **options: Unpack[Options]) -> Iterator[Solution]:
        """All solutions of the model as it is now, or the first `limit`, as they are found."""
        job = self._start("solutions", None, options, limit)

        def stream() -> Iterator[Solution]:
            with closing(_news(job, options)) as found:
                for solution in found:
                    yield Solution(solution, self)
            _whole(None, self._finish("solutions", job)[1])

        return stream()

    def solution_array(
        self, vars: Iterable[Any], limit: int | None = None, **options: Unpack[Options]
    ) -> NDArray[np.int64]:
        """The values of `vars` in every solution, as an array with one more axis in front.

        It is the fastest way to list solutions, as it makes no Python object for each.
        """
        items = np.array(list(vars) if isinstance(vars, Iterator) else vars, dtype=object)
        cells = bytearray()
        count, statistics = self._ask("rows", flat(items), options, limit, cells.extend)
        return _whole(np.frombuffer(cells, np.int64).reshape(count, *items.shape), statistics)

    def count(self, limit: int | None = None, **options: Unpack[Options]) -> int:
        """The exact number of solutions, or `limit` if that is less."""
        count, statistics = self._ask("count", None, options, limit)
        return _whole(int(count), statistics)

    def uniqueness(self, **options: Unpack[Options]) -> list[Solution]:
        """No solution, the only one, or two of several."""
        found, statistics = self._ask("uniqueness", None, options)
        return _whole([Solution(solution, self) for solution in found], statistics)

    def is_unique(self, **options: Unpack[Options]) -> bool:
        """Whether there is exactly one solution."""
        return len(self.uniqueness(**options)) == 1

    def minimize(
        self,
        objective: Operand,
        on_better: Callable[[Solution], object] | None = None,
        **options: Unpack[Options],
    ) -> Best | None:
        """A solution with the least `objective`, or `None` if there is none.

        After a limit it is the best so far: see `is_optimal`. `on_better` sees each improvement.
        """
        return self._optimize("minimize", _objective(objective), on_better, options)

    def maximize(
        self,
        objective: Operand,
        on_better: Callable[[Solution], object] | None = None,
        **options: Unpack[Options],
    ) -> Best | None:
        """Like `minimize`, for the greatest value."""
        return self._optimize("maximize", _objective(objective), on_better, options)

    def minimize_in_order(
        self,
        objectives: Iterable[Operand],
        on_better: Callable[[Solution], object] | None = None,
        **options: Unpack[Options],
    ) -> Best | None:
        """A solution with the least first objective, among those the least second, and so on.

        To maximise one, negate it. The answer's `objective` and `bound` are about the first.
        """
        if isinstance(objectives, set | frozenset):
            raise TypeError("minimize_in_order: a set has no order, so give a list")
        exprs = terms(objectives) or (term(0),)
        return self._optimize("minimize_in_order", exprs, on_better, options)

    def candidates(self, vars: Iterable[Any], **options: Unpack[Options]) -> dict[IntVar, Domain]:
        """For each of `vars`, the values that it has in some solution."""
        vars = flat(vars)
        options["project"] = vars
        return self._domains("candidates", vars, options)

    def propagate(self, vars: Iterable[Any], **options: Unpack[Options]) -> dict[IntVar, Domain]:
        """For each of `vars`, the values that propagation leaves without any search."""
        return self._domains("propagate", flat(vars), options)

    def frequencies(
        self, vars: Iterable[Any], **options: Unpack[Options]
    ) -> dict[IntVar, dict[int, int]]:
        """For each of `vars` and each of its possible values, how many solutions have it."""
        vars = flat(vars)
        if options.get("project") is not None:
            options["project"] = chosen = flat(options["project"])
            for var in set(vars).difference(chosen):
                raise ValueError(f"{var} has no frequencies, as `project` leaves it out")
        counts, statistics = self._ask("frequencies", vars, options)
        return _whole(dict(zip(vars, map(dict, counts), strict=True)), statistics)

    def samples(self, count: int, **options: Unpack[Options]) -> list[Solution]:
        """So many solutions, each drawn with the same chance for all, so one may come twice.

        Without a `seed`, one is drawn from the module `random`.
        """
        if natural(count, "count") * (len(self._vars) + 8) > MOST_SAMPLED_VALUES:
            raise MemoryError(f"{count} samples are too many to hold at once")
        if options.get("seed") is None:
            options["seed"] = random.getrandbits(63)
        found, statistics = self._ask("samples", count, options)
        return _whole([Solution(solution, self) for solution in found], statistics)

    def core(
        self, assumptions: Iterable[Any], **options: Unpack[Options]
    ) -> list[Condition] | None:
        """Some of `assumptions` that leave no solution together, or `None` if there is one.

        It may list more than are needed. It is empty if there is no solution even without them.
        """
        conditions = flat(assumptions)
        granted = flat([] if options.get("assume") is None else options["assume"])
        stated: Any = {"assume": [*conditions, *granted]}
        stated |= {key: value for key, value in options.items() if key != "assume"}
        places, statistics = self._ask("core", None, stated)
        if places is None:
            return _whole(None, statistics)
        return [conditions[place] for place in places if place < len(conditions)]

    def _optimize(
        self,
        goal: str,
        subject: Term | tuple[Term, ...],
        on_better: Callable[[Solution], object] | None,
        options: Options,
    ) -> Best | None:
        if on_better is not None and not callable(on_better):
            raise TypeError(
                f"{goal}: on_better must be a function; several objectives go in one list, "
                "as in minimize_in_order([a, b])"
            )
        on_progress = options.get("on_progress")

        def report(news: Any) -> bool:
            if isinstance(news, tuple):
                now = Milestone(*news)
                _log.info("%s", now)
                return on_progress is not None and bool(on_progress(now))
            if on_better is not None:
                on_better(Solution(news, self))
            return False

        found, statistics = self._ask(goal, subject, options, on_news=report)
        if found is None:
            return _whole(None, statistics)
        best = Best(found, self)
        best.objective = int(best[subject[0] if isinstance(subject, tuple) else subject])
        best.is_optimal, best.bound = statistics.status == "complete", statistics.bound
        return best

    def _domains(self, question: str, vars: list[Any], options: Options) -> dict[IntVar, Domain]:
        ranges, statistics = self._ask(question, vars, options)
        return _whole(dict(zip(vars, map(Domain._of, ranges), strict=True)), statistics)

    def _ask(
        self,
        question: str,
        subject: Any,
        options: Options,
        limit: int | None = None,
        on_news: Callable[[Any], object] | None = None,
    ) -> tuple[Any, Statistics]:
        """`on_news` may return `True` to cancel."""
        job = self._start(question, subject, options, limit)
        with closing(_news(job, options)) as items:
            for item in items:
                if on_news is not None and on_news(item):
                    job.cancel()
        return self._finish(question, job)

    def _start(
        self, question: str, subject: Any, options: Options, limit: int | None
    ) -> _native.Job:
        read = for_engine(self, options)
        if limit is not None:
            read["limit"] = natural(limit, "limit")
        if without := read.get("without"):
            for name in without:
                if not self._native.has_constraint(name):
                    raise _native.ModelError(f"no constraint is named {name!r}")
            # With the earlier switches kept, going back to one of them needs no new set-up.
            self._switches = self._switches.union(without)
            read["switches"] = sorted(self._switches)
        if _log.isEnabledFor(logging.INFO):
            read["on_progress"] = True
        waiting.pass_log_level()
        return _native.ask(self._native, question, subject, read)

    def _finish(self, question: str, job: _native.Job) -> tuple[Any, Statistics]:
        value, fields, rows = job.answer()
        statistics = Statistics(*fields, profile=tuple(ProfileRow(*row) for row in rows))
        self.statistics = statistics
        _log.info("%s: %s", question, statistics)
        return value, statistics


def _news(job: _native.Job, options: Options) -> Generator[Any, None, None]:
    try:
        yield from waiting.news(job, options.get("progress"), options.get("cancel"))
    except GeneratorExit:
        # The engine's thread has yet to complete the file.
        if options.get("trace") is not None and not sys.is_finalizing():
            job.wait()
        raise


def _objective(objective: object) -> Term:
    if isinstance(objective, list | tuple):
        raise TypeError("expected one objective: add these up, or use minimize_in_order")
    return term(objective)


def _whole(answer: Answer, statistics: Statistics) -> Answer:
    if statistics.status not in ("complete", "solution_limit"):
        raise LimitReached(statistics.status, answer)
    return answer
