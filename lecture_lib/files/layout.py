"""Find the table in a grid: past the titles, under its names, and above its totals and notes."""

import re
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecture_lib.basics.errors import InputError, check_count, listed
from lecture_lib.files.delimited import too_many_fields
from lecture_lib.files.grid import Grid
from lecture_lib.files.values import NO_VALUE
from lecture_lib.inputs.cells import looks_numeric

HEAD = 200  # rows that are enough to tell what each column holds
MOST_ABOVE = 3  # rows that look like data, such as "Year: 2026", and may yet come before the names
UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£¥°].?|[kcmµ]?[gmsl][²³23]?|km/h|mph|min|h|years?|days?|EUR|USD"
)
TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|summe|gesamt|mean|average|avg)\b.{0,12}", re.I)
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
    names = _names_in(grid, rows[top], rows[top + 1 :]) if has_names else [""] * filled.shape[1]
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
    lower = head[len(head) // 3 :]  # titles may outnumber the rows of a short table
    counts = [(sum(map(_is_number, column)), sum(map(_is_word, column))) for column in lower.T]
    return [j for j, (numbers, words) in enumerate(counts) if numbers and numbers >= words]


def _find_top(head: np.ndarray, lines: np.ndarray, numeric: list[int]) -> tuple[int, bool]:
    """The table's first row, and whether it holds names: words that stand over numbers."""
    counts = (head != "").sum(axis=1)
    usual = Counter(counts[len(counts) // 3 :].tolist()).most_common(1)[0][0]
    full = [i for i, count in enumerate(counts) if count > usual / 2 or count == usual]
    words = {i: sum(_is_word(head[i, j]) for j in numeric) for i in full}
    is_data = {i: words[i] <= len(numeric) / 2 for i in full}
    found: list[int] = []
    for place, i in enumerate(full[:-1]):
        if sum(is_data[above] for above in full[:place]) > MOST_ABOVE:
            break
        below = full[place + 1]
        if not is_data[i] and (is_data[below] or _holds_units(head[below], numeric)):
            # Later names win only after an empty line, as below a block such as "Author: Ann".
            is_new = not found or (lines[i] - lines[i - 1] > 1 and any(head[i] != head[found[-1]]))
            found += [i] * bool(is_new)
    if found:
        return found[-1], True
    first = head[full[0]]
    are_years = len(numeric) > 1 and all(YEAR.fullmatch(str(first[j])) for j in numeric)
    return full[0], not numeric or words[full[0]] > 0 or are_years


def _holds_units(row: np.ndarray, numeric: list[int]) -> bool:
    cells = [row[j] for j in numeric if row[j] != ""]
    units = sum(bool(UNIT.fullmatch(str(cell))) for cell in cells)
    return units > 0 and not any(map(_is_number, cells))


def _names_in(grid: Grid, row: int, body: np.ndarray) -> list[str]:
    texts = [f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in grid.cells[row]]
    names = [unicodedata.normalize("NFC", " ".join(text.split())) for text in texts]
    if names[0] == "#" and grid.separator == " " and _length(grid, body[:1]) < _length(grid, [row]):
        return [*names[1:], ""]  # numpy writes "# x y"
    names[0] = names[0].removeprefix("# ")
    if _length(grid, body[:HEAD]) == _length(grid, [row]) + 1 and _starts_with_labels(grid, body):
        return ["", *names[:-1]]  # R gives its row labels no name
    return names


def _length(grid: Grid, rows: Any) -> int:
    """The number of fields, if these lines agree on it."""
    lengths = {grid.lengths[row] for row in rows if row < len(grid.lengths)}
    return lengths.pop() if len(lengths) == 1 else -1


def _starts_with_labels(grid: Grid, body: np.ndarray) -> bool:
    rows = grid.cells[body[:HEAD]]
    last_is_used = (rows[:, _length(grid, body[:1]) - 1] != "").any()
    counts = rows[:, 0].tolist() == [str(i + 1) for i in range(len(rows))]
    return last_is_used and (
        counts or (grid.separator != "," and len(set(rows[:, 0])) == len(rows))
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
        if cell == names[first] != "" or str(cell)[:2] == "# "
    ]
    skipped = {i for i in odd if leading[i] != names[first] or _repeats(grid.cells[rows[i]], names)}
    if rows.size and any(names) and _holds_units(grid.cells[rows[0]], numeric):
        skipped.add(0)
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
        notes.append(f"Skipped line{'s' * (len(skipped) > 1)} {lines}, with text but no data.")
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
            "do not show which is missing. Write NA in its place, and quote names that hold spaces."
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


def without_totals(table: pd.DataFrame, block: Block, notes: list[str]) -> pd.DataFrame:
    """Drop closing rows that are the sums or means of the rows above."""
    numbers, n = table.select_dtypes("number"), len(table)
    labelled = [any(TOTAL.fullmatch(str(cell)) for cell in row) for row in block.cells[-4:]]
    count = next((i for i, is_total in enumerate(reversed(labelled)) if not is_total), 0)
    if n - max(count, 1) < 2 or numbers.empty:
        return table
    above, last = numbers[: n - max(count, 1)], numbers[n - max(count, 1) :].to_numpy(dtype=float)
    is_sum = np.isclose(last, above.sum(), rtol=1e-3 if count else 1e-9, atol=0)
    if count:
        is_total = (is_sum | np.isclose(last, above.mean(), rtol=0.01, atol=0)).any(axis=1).all()
    else:  # with no label, it takes a stronger match
        given = ~np.isnan(last) & (last != 0)
        is_total = n > 4 and given.sum() >= 2 and is_sum[given].all()
    if not (is_total or count):
        return table
    lines = f"line{'s' * (count > 1)} {listed(block.lines[len(above) :])}"
    if not is_total:
        notes.append(
            f"Kept {lines}: it is labelled like a total, but the rows do not add up to it."
        )
        return table
    notes.append(f"Left out {lines}, a total or mean of the rest. To keep it, give totals=True.")
    return table[: len(above)]
