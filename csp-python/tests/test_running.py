"""Threads, signals, the log, progress and traces."""

import html
import json
import logging
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from models import latin_square, queens

import csp_core as csp
from csp_core._asking import waiting


# Each of these would run for ever if the other thread could not, or if nobody heeded the signal.
@pytest.mark.parametrize("question", ["count", "frequencies", "solution_array"])
def test_ctrl_c_from_another_thread_ends_a_question(question: str) -> None:
    model, columns = queens(30)
    # A shell's background job inherits this signal as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(model, question)(*([] if question == "count" else [columns]))
    assert model.solve(given={columns[0]: 0, columns[1]: 1}) is None


def test_an_event_cancels() -> None:
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    with pytest.raises(csp.LimitReached, match="cancelled"):
        queens(30)[0].count(cancel=stop)


def test_threads_can_share_a_model() -> None:
    model, columns = queens(8)
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda column: model.count(given={columns[0]: column}), range(8))
    assert list(counts) == [4, 8, 16, 18, 18, 16, 8, 4]


def test_python_can_exit_while_a_search_is_calling_it() -> None:
    program = """
import csp_core as csp
model = csp.Model()
digits = model.int_vars(20, range(10))
model.add(csp.predicate(digits, lambda *values: sum(values) in (0, 150)))
running = [model.solutions() for _ in range(8)]
for solutions in running:
    next(solutions)
del running[::2]
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_log_follows_loggings_level(caplog: pytest.LogCaptureFixture) -> None:
    def logged(level: int) -> set[tuple[str, int]]:
        caplog.clear()
        with caplog.at_level(level, "csp_core"):
            queens(4)[0].solve()
        return {(record.name, record.levelno) for record in caplog.records}

    assert logged(logging.WARNING) == set()
    assert logged(logging.INFO) == {("csp_core", logging.INFO)}
    assert ("csp_core.trace", 5) in logged(5)
    assert logged(logging.DEBUG) == {("csp_core", logging.INFO), ("csp_core.trace", logging.DEBUG)}
    assert "decision queen[" in caplog.text


def test_progress(capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch) -> None:
    shares: list[float] = []
    model, _ = queens(9)
    assert model.count(progress=shares.append) == 352
    assert shares == sorted(shares) and shares[-1] == 1
    monkeypatch.setattr(waiting, "BAR_DELAY", 0)
    model.count(progress=True)
    assert "100%" in capsys.readouterr().err


def test_a_notebook_shows_a_trace_as_its_page() -> None:
    model, _ = latin_square(3)
    trace = csp.Trace(title='"></iframe>')
    model.count(trace=trace)
    frame = trace._repr_html_()
    assert frame and frame.count("</iframe>") == 1
    page = html.unescape(frame.split('srcdoc="')[1].split('"')[0])
    assert page == trace.path.read_text(encoding="utf-8") and "cell[2,2]" in page


def test_a_trace_is_whole_when_the_loop_is_left_early(tmp_path: Path) -> None:
    path = tmp_path / "search.jsonl"
    for _ in latin_square(7)[0].solutions(trace=path):
        break
    records: list[dict[str, Any]] = list(map(json.loads, path.read_text().splitlines()))
    assert "end" in records[-1].values()


def test_a_trace_that_cannot_be_written_says_so(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="missing"):
        queens(4)[0].solve(trace=tmp_path / "missing" / "search.html")


def test_a_profile_has_a_row_for_each_name() -> None:
    model, _ = queens(6)
    model.count(profile=True)
    assert model.statistics
    assert {row.name for row in model.statistics.profile if row.runs} == {"columns", "diagonals"}


def test_a_gap_limit_ends_an_optimisation(model: csp.Model) -> None:
    x = model.int_var(range(100, 111))
    rising = csp.Branch([x], value="min")
    near = model.maximize(x, branch=rising, gap_limit=3)
    assert near
    assert (near.objective, near.bound, near.is_optimal) == (107, 110, False)
    assert model.statistics
    assert model.statistics.status == "gap_limit"
    near = model.maximize(x, branch=rising, relative_gap_limit=0.05)
    assert near
    assert near.objective == 105
    with pytest.raises(ValueError, match="relative_gap_limit must be at least 0"):
        model.maximize(x, relative_gap_limit=-1)


def test_milestones_are_told_and_logged(model: csp.Model, caplog: pytest.LogCaptureFixture) -> None:
    x = model.int_var(range(100, 103))
    told: list[csp.Milestone] = []
    model.maximize(x, branch=csp.Branch([x], value="min"), on_progress=told.append)
    found = [(it.objective, it.bound, it.gap) for it in told if it.found_by]
    assert found == [(100, 102, 2), (101, 102, 1), (102, 102, 0)]
    with caplog.at_level(logging.INFO, "csp_core"):
        model.minimize(x)
    assert "best 100 bound 100 gap 0.00% found by" in " ".join(caplog.text.split())


def test_a_milestone_can_stop_the_search(model: csp.Model) -> None:
    # It would improve by 1 for years.
    x = model.int_var(range(10**15))
    best = model.maximize(x, branch=csp.Branch([x], value="min"), on_progress=lambda _: True)
    assert best
    assert not best.is_optimal
