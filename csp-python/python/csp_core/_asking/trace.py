"""A record of a search."""

import os
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from .._building.builder import Builder
from .._terms.functions import flat
from .._terms.numbers import natural


class Trace:
    """Records a search when passed as the option `trace`. A notebook shows it as its page.

    `path` ends in `.html` for a page that replays the search, or in `.jsonl` for tools. Without
    one the page is a temporary file, which lasts as long as this object.

    `grids` are the arrays to lay out, by heading: by default the model's arrays of two dimensions.
    `variables` and `constraints` keep only the steps about these names, where `row*` stands for all
    that begin that way. `max_depth` keeps only those with at most so many choices open.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        title: str = "",
        grids: Mapping[str, Any] | None = None,
        variables: Iterable[str] = (),
        constraints: Iterable[str] = (),
        max_depth: int | None = None,
        max_events: int = 200_000,
    ) -> None:
        if path is None:
            self._folder = TemporaryDirectory()
            path = Path(self._folder.name, "trace.html")
        self.path = Path(path)
        self._grids = grids
        self._settings = {
            "title": title,
            "variables": list(map(str, flat(variables))),
            "constraints": flat(constraints),
            "max_depth": None if max_depth is None else natural(max_depth, "max_depth"),
            "max_events": natural(max_events, "max_events"),
        }

    def _for_engine(self, model: Builder) -> dict[str, Any]:
        own = [(name, grid) for name, grid in model._arrays if grid.ndim == 2 and grid.size]
        grids = own if self._grids is None else self._grids.items()
        return self._settings | {
            "path": self.path,
            "helpers": list(model._assumed.values()),
            "grids": [(name, np.shape(grid)[-1], flat(grid)) for name, grid in grids],
        }

    def _repr_html_(self) -> str | None:
        """The frame keeps the page's script and styles apart from the notebook's."""
        if self.path.suffix != ".html" or not self.path.exists():
            return None
        page = escape(self.path.read_text(encoding="utf-8"))
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def __repr__(self) -> str:
        return f"Trace({str(self.path)!r})"
