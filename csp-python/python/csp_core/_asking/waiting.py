"""Waiting for the engine's thread, while heeding Ctrl-C and showing progress."""

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

from .. import _native

Progress = bool | Callable[[float], object] | None

BAR_DELAY = 0.5
"""Seconds before a bar appears, so that a quick question shows none."""

_trace_log = logging.getLogger("csp_core.trace")


def pass_log_level() -> None:
    """Lets the engine's next search log the steps that `logging` now wants."""
    wanted = (level for level in (5, logging.DEBUG) if _trace_log.isEnabledFor(level))
    _native.set_log_level(next(wanted, logging.INFO))


def news(
    job: _native.Job, progress: Progress = None, cancel: Event | None = None
) -> Generator[Any, None, None]:
    """What the job sends, until it ends. An exception, or closing this, gives the job up."""
    try:
        with _reporter(progress) as report:
            while True:
                if cancel is not None and cancel.is_set():
                    job.cancel()
                batch = job.news()
                if report is not None:
                    report(job.progress())
                if batch is None:
                    return
                yield from batch
    except BaseException:
        job.abandon()
        raise


def answer(job: _native.Job, cancel: Event | None = None) -> Any:
    """The answer of a job that sends no news."""
    for _ in news(job, cancel=cancel):
        pass
    return job.answer()


@contextmanager
def _reporter(progress: Progress) -> Iterator[Callable[[float], object] | None]:
    if progress is not True:
        yield progress or None
        return
    # Importing it takes longer than most questions do.
    from tqdm.auto import tqdm

    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1, bar_format=layout, delay=BAR_DELAY, miniters=0, smoothing=0) as bar:
        yield lambda fraction: bar.update(fraction - bar.n)
