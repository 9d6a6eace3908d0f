"""Find the table in a grid: past the titles, under its names, and above its totals and notes."""

import re
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.basics.errors import InputError, check_count, listed
from lecture_lib.files.delimited import too_many_fields
from lecture_lib.files.grid import Grid
from lecture_lib.files.values import NO_VALUE
from lecture_lib.inputs.cells import looks_numeric

HEAD = 200  # rows that are enough to tell what each column holds
MOST_ABOVE = 3  # rows that look like data, such as "Year: 2026", and may yet come before the names
UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£¥°].?|[kcmµ]?([gmslLVAWJNK]|Hz|Pa|mol)[²³23]?|km/h|m/s|mph|min|h|years?"
    r"|days?|EUR|USD"
)
YEAR = re.compile(r"(19|20)\d\d(\.0)?")


class Block(NamedTuple):
    names: list[str]
    cells: np.ndarray
    lines: np.ndarray  # each row's line in the file, from 1


def find_table(grid: Grid, header: int | bool | None, notes: list[str]) -> Block:
    filled = grid.cells != ""
    rows = np.flatnonzero(filled.any(axis=1))
    if not rows.size:
        raise InputError("The file is empty.")
    numeric = _numeric_columns(grid.cells[rows[:HEAD]])
    if header is None or header is True:
        top, has_names = _find_top(grid.cells[rows[:HEAD]], rows[:HEAD], numeric)
        has_names |= header is True
    else:
        line = 1 if header is False else check_count("header", header, 1, int(rows[-1]) + 1)
        top, has_names = int(np.searchsorted(rows, line - 1)), header is not False
    if top and header is None:
        notes.append(
            f"Skipped what is above line {rows[top] + 1}. To start elsewhere, give header=."
        )
    names = (
        _names_in(grid, rows[top], rows[top + 1 :], notes) if has_names else [""] * filled.shape[1]
    )
    if not has_names and header is None:
        notes.append("Found no column names. If the first row holds them, give header=True.")
    body = _body(grid, rows[top + has_names :], filled, names, numeric, notes)
    if not body.size:
        raise InputError("The file has column names, but no rows under them.")
    _check_widths(grid, rows[top], body, names)
    used = np.flatnonzero(filled[body].any(axis=0) | np.array(names, dtype=bool))
    return Block(
        _distinct([names[j] for j in used], notes), grid.cells[np.ix_(body, used)], body + 1
    )


def _is_word(cell: Any) -> bool:
    """Text that is neither a number, a mistyped one, nor a way to write "missing"."""
    is_text = isinstance(cell, str) and cell.casefold() not in NO_VALUE
    return is_text and not looks_numeric(cell) and not re.match(r"[-+]?\d\S*$", cell)


def _is_number(cell: Any) -> bool:
    return not isinstance(cell, str) or looks_numeric(cell)


def _numeric_columns(head: np.ndarray) -> list[int]:
    lower = head[len(head) // 2 :]  # titles may outnumber the rows of a short table
    counts = [(sum(map(_is_number, column)), sum(map(_is_word, column))) for column in lower.T]
    return [j for j, (numbers, words) in enumerate(counts) if numbers and numbers >= words]


def _find_top(head: np.ndarray, lines: np.ndarray, numeric: list[int]) -> tuple[int, bool]:
    """The table's first row, and whether it holds names: words that stand over numbers."""
    counts = (head != "").sum(axis=1)
    usual = Counter(counts[len(counts) // 3 :].tolist()).most_common(1)[0][0]
    full = [i for i, count in enumerate(counts) if count > usual / 2 or count == usual]
    words = {i: sum(_is_word(head[i, j]) for j in numeric) for i in full}
    best, data_rows = None, 0
    for i in full[:-1]:
        data_rows += not words[i]
        if data_rows > MOST_ABOVE:
            break
        if words[i] <= len(numeric) / 2 or (best is not None and _holds_units(head[i], numeric)):
            continue
        # Later names win over details such as "Author: Ann", but never over rows of data.
        after_gap = i > 0 and lines[i] - lines[i - 1] > 1
        follows_details = not data_rows and (
            len(numeric) > 1 or str(head[best or 0, 0])[-1:] == ":"
        )
        if best is None or (any(head[i] != head[best]) and (after_gap or follows_details)):
            best = i
    if best is not None:
        return best, True
    first = full[0]
    return first, not numeric or words[first] > 0 or _stands_apart(head[first:], numeric)


def _stands_apart(rows: np.ndarray, numeric: list[int]) -> bool:
    """Whether the first row has years, or letters as in "260nm", over numbers that have neither."""

    def is_marked(cell: Any) -> bool:
        return bool(YEAR.fullmatch(str(cell)) or re.fullmatch(r"\d+ ?[^\W\d]+", str(cell)))

    marked = np.array([[is_marked(row[j]) for j in numeric] for row in rows[:20]], dtype=bool)
    return bool(marked.size and len(rows) > 1 and marked[0].all() and not marked[1:].any())


def _holds_units(row: np.ndarray, numeric: list[int]) -> bool:
    cells = [row[j] for j in numeric if row[j] != ""]
    units = sum(bool(UNIT.fullmatch(str(cell))) for cell in cells)
    return units > 0 and not any(map(_is_number, cells))


def _names_in(grid: Grid, row: int, body: np.ndarray, notes: list[str]) -> list[str]:
    texts = [f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in grid.cells[row]]
    names = [unicodedata.normalize("NFC", " ".join(text.split())) for text in texts]
    if names[0] == "#" and grid.separator == " " and _length(grid, body[:1]) < _length(grid, [row]):
        return [*names[1:], ""]  # numpy writes "# x y"
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    if _length(grid, body[:HEAD]) == _length(grid, [row]) + 1 and _has_row_labels(grid, row, body):
        notes.append("The first column has no name, so took it for row labels, as R writes them.")
        return ["", *names[:-1]]
    return names


def _length(grid: Grid, rows: Any) -> int:
    """The number of fields, if these lines agree on it."""
    lengths = {grid.lengths[row] for row in rows if row < len(grid.lengths)}
    return lengths.pop() if len(lengths) == 1 else -1


def _has_row_labels(grid: Grid, top: int, body: np.ndarray) -> bool:
    """R quotes its labels or, in print, indents the names. A stray separator does neither."""
    rows, starts = grid.cells[body[:HEAD]], grid.starts
    last_is_used = (rows[:, _length(grid, body[:1]) - 1] != "").any()
    are_quoted = all(starts[i : i + 1] == '"' for i in body[:HEAD] if i < len(starts))
    are_names = grid.separator == "\t" and all(map(_is_word, rows[:, 0]))
    is_indented = grid.separator == starts[top : top + 1] == " "
    return (
        last_is_used
        and len(set(rows[:, 0])) == len(rows)
        and (are_quoted or are_names or is_indented)
    )


def _body(
    grid: Grid,
    rows: np.ndarray,
    filled: np.ndarray,
    names: list[str],
    numeric: list[int],
    notes: list[str],
) -> np.ndarray:
    """The rows that hold data: not units, repeated names, comments or footnotes."""
    first = int(filled[rows[:HEAD]].any(axis=0).argmax())
    leading = grid.cells[rows, first]
    odd = [
        i
        for i, cell in enumerate(leading.tolist())
        if cell == names[first] != "" or (type(cell) is str and cell[:2] == "# ")
    ]
    skipped = {i for i in odd if leading[i] != names[first] or _repeats(grid.cells[rows[i]], names)}
    if rows.size and any(names) and _holds_units(grid.cells[rows[0]], numeric):
        skipped.add(0)
    if len(numeric) > 1 and any(names) and _stands_apart(grid.cells[rows[:HEAD]], numeric):
        skipped.add(0)  # years under the names
    is_table = sum(map(bool, names)) > 1 or len(numeric) > 1
    for i in reversed(range(len(rows))):
        row = grid.cells[rows[i]]
        is_prose = not any(_is_number(row[j]) for j in numeric) and any(
            _is_word(row[j]) for j in numeric[:1]
        )
        is_alone = filled[rows[i]].sum() == 1 and _is_word(leading[i])
        if not (is_table and (is_alone or (is_prose and len(numeric) > 1))):
            break
        skipped.add(i)
    if skipped:
        lines = listed(rows[sorted(skipped)] + 1)
        notes.append(f"Skipped line{'s' * (len(skipped) > 1)} {lines}, as not being data.")
    return np.delete(rows, sorted(skipped))


def _repeats(row: np.ndarray, names: list[str]) -> bool:
    return [" ".join(str(cell).split()) for cell in row] == names


def _check_widths(grid: Grid, top: int, body: np.ndarray, names: list[str]) -> None:
    """A field too many, or too few between spaces, would put values in the wrong columns."""
    if not grid.lengths or top >= len(grid.lengths):
        return
    named = max((j + 1 for j, name in enumerate(names) if name), default=grid.lengths[top])
    width = named if grid.separator == " " else max(named, grid.lengths[top])
    spills = (grid.cells[body, width:] != "").any(axis=1)
    if spills.any():
        raise too_many_fields(int(body[spills.argmax()]) + 1, grid.separator)
    short = grid.cells[body, width - 1] == ""
    if grid.separator == " " and short.any():
        raise InputError(
            f"Line {body[short.argmax()] + 1} has fewer values than there are columns, and spaces "
            "do not show why. Write NA for a missing value, and put quotes around any column name "
            "that holds a space."
        )


def _distinct(names: list[str], notes: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for j, name in enumerate(names, start=1):
        new = name or f"column {j}"
        while new in distinct:
            new = f"{new} ({j})"
        if name and new != name:
            notes.append(f"Two columns are called {name!r}, so the later one is now {new!r}.")
        distinct[new] = None
    return list(distinct)
