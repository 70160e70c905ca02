"""Reads a puzzle of SmilingWayne/puzzlekit-dataset for the models in published/pencil.

A text of that data set is a line with the height and the width, and then rows of words.
"""

from typing import Any

Grid = list[list[str]]


def rows_of(text: str) -> tuple[int, int, Grid]:
    size, *rows = map(str.split, text.strip().splitlines())
    return int(size[0]), int(size[1]), rows


def numbers(grid: Grid) -> list[list[int]]:
    return [[int(word) if word.isdigit() else -1 for word in row] for row in grid]


def data(genre: str, problem: str) -> dict[str, Any]:
    """The parameters of the genre's model."""
    height, width, rows = rows_of(problem)
    given: dict[str, Any] = {"h": height, "w": width, "clue": numbers(rows[:height])}
    match genre:
        case "Slitherlink":
            dots = [[*row, "-"] for row in [*rows, ["-"] * width]]
            given = {"h": height + 1, "w": width + 1, "clue": numbers(dots)}
        case "Masyu":
            given["clue"] = [[{"w": 0, "b": 1}.get(word, -1) for word in row] for row in rows]
        case "Heyawake":
            given["room"] = numbers(rows[height:])
        case "Kakuro":
            given["down"] = numbers([[word.partition(",")[0] for word in row] for row in rows])
            given["across"] = numbers([[word.partition(",")[2] for word in row] for row in rows])
        case "Nonogram":
            runs = [line + [0] * (max(height, width) - len(line)) for line in numbers(rows)]
            given |= {"clue": [[-1] * width] * height, "down": runs[:width], "across": runs[width:]}
    return given


def answer(genre: str, solution: str) -> list[int]:
    """The published solution, as the model's array `answer`."""
    height, width, rows = rows_of(solution)
    rows = rows[:height]
    match genre:
        case "Slitherlink":
            # The cells inside the loop are marked, so it runs between cells that differ.
            inner = {(r, c) for r in range(height) for c in range(width) if rows[r][c] == "x"}
            sides = [{(r, c), (r - 1, c)} for r in range(height + 1) for c in range(width)]
            sides += [{(r, c), (r, c - 1)} for r in range(height) for c in range(width + 1)]
            return [len(cells & inner) % 2 for cells in sides]
        case "Masyu":
            east = ["e" in word for row in rows for word in row[:-1]]
            south = ["s" in word for row in rows[:-1] for word in row]
            return list(map(int, east + south))
        case "Kakuro":
            return [max(digit, 0) for row in numbers(rows) for digit in row]
    return [int(word == "x") for row in rows for word in row]
