"""Explanations and records of a search, whatever the model has been asked before."""

import json
import logging
from itertools import product
from pathlib import Path
from threading import Event
from typing import Any

import pytest
from models import queens

import csp_core as csp


@pytest.mark.parametrize("engine", [None, "event", "learning"])
def test_nothing_removes_just_the_values_of_a_solution(model: csp.Model, engine: Any) -> None:
    x, y = model.int_vars(2, range(3), ["x", "y"])
    model.add(x < y, name="less")
    model.add(y != 1, name="gap")
    cases: list[Any] = [{}, {"given": {x: 1}}, {"assume": x + y > 2}, {"without": "gap"}]
    for options, a, b in product(cases, range(3), range(3)):
        for believed in ({x: a, y: b}, {x: a}):
            found = model.solutions(**options)
            is_possible = any(all(it[var] == believed[var] for var in believed) for it in found)
            assert (model.what_removes(believed, engine=engine, **options) is None) == is_possible
    assert "less" in str(model.what_removes({x: 2, y: 2}))
    assert "x == 1" in str(model.what_removes({x: 0}, assume=iter([x == 1])))


def test_a_belief_that_only_search_refutes(model: csp.Model) -> None:
    is_tight, pigeons = model.bool_var("tight"), model.int_vars(4, range(3))
    model.add(is_tight.implies(pigeons[i] != pigeons[j]) for i in range(4) for j in range(i))
    assert model.what_removes({is_tight: 1}) == "no solution has tight == 1"
    assert model.what_removes({is_tight: 0}) is None


def test_earlier_questions_hide_no_step(
    model: csp.Model, tmp_path: Path, caplog: pytest.LogCaptureFixture
) -> None:
    x, y = model.int_vars(2, range(3))
    model.add(x < y, name="less")

    def seen() -> tuple[Any, ...]:
        model.solve(trace=tmp_path / "search.jsonl")
        records = map(json.loads, (tmp_path / "search.jsonl").read_text().splitlines())
        steps = [record for record in records if "pruning" in record.values()]
        model.solve(profile=True)
        assert model.statistics
        removed = [row.removed for row in model.statistics.profile if row.name == "less"]
        caplog.clear()
        with caplog.at_level(5, "csp_core.trace"):
            model.solve()
        return steps, removed, [it.message for it in caplog.records if it.levelno < logging.DEBUG]

    first = seen()
    model.solve()
    assert all(first) and seen() == first


def test_an_assumption_counts_as_a_constraint(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(4), ["x", "y"])
    model.add(x < y, name="less")
    assert list(model.conflict(assume=[x > y, x < 3]).constraints) == ["less", "assuming x > y"]
    assert "assuming y < 2" in str(model.why_not(x, 1, assume=y < 2))
    assert model.count() == 6


def test_an_explanation_can_be_cancelled() -> None:
    model, columns = queens(14)
    model.add(columns @ columns == 818)  # Every permutation gives 819.
    cancel = Event()
    cancel.set()
    with pytest.raises(csp.LimitReached, match="cancelled"):
        model.conflict(cancel=cancel)
    with pytest.raises(csp.LimitReached, match="cancelled"):
        model.why_not(columns[0], 3, cancel=cancel)
