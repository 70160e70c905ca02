"""Models that several tests use."""

import numpy as np

import csp_core as csp


def queens(size: int) -> tuple[csp.Model, csp.Array]:
    model = csp.Model()
    columns, rows = model.int_vars(size, range(size), "queen"), np.arange(size)
    model.add(csp.all_different(columns), name="columns")
    model.add(
        csp.all_different(columns + rows), csp.all_different(columns - rows), name="diagonals"
    )
    return model, columns


def latin_square(size: int) -> tuple[csp.Model, csp.Array]:
    model = csp.Model()
    grid = model.int_vars((size, size), range(1, size + 1), "cell")
    for line in range(size):
        model.add(csp.all_different(grid[line]), name=f"row {line}")
        model.add(csp.all_different(grid[:, line]), name=f"column {line}")
    return model, grid


def golomb_ruler(size: int) -> tuple[csp.Model, csp.Array]:
    """From about 14 marks, no ruler is proved the shortest within a test's lifetime."""
    model = csp.Model()
    marks = model.int_vars(size, range(size**3))
    model.add(marks[0] == 0, marks[:-1] < marks[1:])
    model.add(csp.all_different(marks[j] - marks[i] for j in range(size) for i in range(j)))
    return model, marks
