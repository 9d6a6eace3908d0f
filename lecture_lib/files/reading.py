"""`ll.read_table`."""

import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.basics.errors import InputError, check_choice, unknown
from lecture_lib.files.delimited import read_text
from lecture_lib.files.grid import MOST_BYTES, Grid
from lecture_lib.files.layout import Block, find_table
from lecture_lib.files.totals import summary_rows
from lecture_lib.files.values import Conventions, RawColumn, as_code, read_values
from lecture_lib.files.workbooks import SIGNATURES, read_workbook

TABLE_ENDINGS = {".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls"}


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | int | None = None,
    header: int | bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Any = (),
    totals: bool = False,
    encoding: str | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, aligned text or Excel file, and say what had to be assumed.

    Titles, empty rows and totals are skipped. Currency signs and thousands separators
    are dropped, and 45% becomes 0.45. A value that can be read in two ways is an error, which
    names the option that settles it. A file may have up to 200 MB and 20 million cells.

    Parameters
    ----------
    path : str or Path
    sheet : str or int
        A workbook's sheet, by name or from 0. By default, the first that holds a table.
    header : int or bool
        The line that holds the column names, counted from 1 as a spreadsheet does; or False.
    separator : str
        Such as ";". A space means columns lined up with spaces.
    decimal : "." or ","
    dayfirst : bool
        Whether 03/04/2026 is the 3rd of April.
    missing : value or list
        Your own codes for a missing value, such as -999. The usual ones are always known.
    totals : bool
        Keep rows that sum up the others, such as totals and means.
    encoding : str
        By default UTF-8 or UTF-16, or else Western Windows.
    quiet : bool
        Do not print what was assumed. It is also in the table's `attrs["notes"]`.

    Examples
    --------
    >>> flats = ll.read_table("notebooks/flats.xlsx")
    Skipped what is above line 3. To start elsewhere, give header=.
    >>> list(flats)
    ['flat', 'district', 'area (m²)', 'rent']
    """
    check_choice("decimal mark", decimal, [".", ",", None])
    check_choice("value of dayfirst", dayfirst, [True, False, None])
    notes: list[str] = []
    grid = _grid(_content(path), sheet, separator, encoding, notes)
    block = find_table(grid, header, notes)
    conventions = Conventions(decimal, dayfirst, grid.separator)
    del grid  # a second copy of every cell
    codes = missing if isinstance(missing, Iterable) and not isinstance(missing, str) else [missing]
    gaps = frozenset(map(as_code, codes))
    table, assumed = _as_table(block, gaps, conventions)
    if not totals and (rows := summary_rows(table, block.lines, notes)):
        block = Block(block.names, np.delete(block.cells, rows, 0), np.delete(block.lines, rows))
        # Read again, since a label may have spoilt a column of numbers.
        table, assumed = _as_table(block, gaps, conventions)
    notes += assumed
    table = table.dropna(how="all", ignore_index=True)  # such as a row of dashes
    table.attrs["notes"] = tuple(dict.fromkeys(notes))
    if notes and not quiet:
        console = getattr(sys.stdout, "encoding", None) or "utf-8"  # it may lack ² or €
        print("\n".join(table.attrs["notes"]).encode(console, "replace").decode(console))
    return table


def _as_table(
    block: Block, gaps: frozenset[str], given: Conventions
) -> tuple[pd.DataFrame, list[str]]:
    """The table, and what was assumed about its values."""
    named = zip(block.names, block.cells.T, strict=True)
    columns = [RawColumn(name, cells, block.lines, gaps) for name, cells in named]
    signs = frozenset(sign for column in columns for sign in column.signs)
    conventions = replace(given, signs=signs, notes=[])
    values = {column.name: read_values(column, conventions) for column in columns}
    return pd.DataFrame(values), conventions.notes


def _content(path: Any) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give the file's name in quotes, not a {type(path).__name__}.")
    if "://" in str(path):
        raise InputError(
            "Nothing is downloaded. Save the file beside your notebook, and give its name."
        )
    file = Path(path).expanduser()
    if not file.is_file():
        folder = file.parent if file.parent.is_dir() else Path()
        tables = sorted(p.name for p in folder.iterdir() if p.suffix.lower() in TABLE_ENDINGS)
        name = file.name if folder == file.parent else str(path)
        raise InputError(f"{unknown('file', name, tables)} (Looked in {folder.resolve()}.)")
    if not (size := file.stat().st_size):
        raise InputError(f"{file.name} is empty.")
    if size > MOST_BYTES:
        raise InputError(
            f"{file.name} has {size // 10**6:,} MB, and the limit is {MOST_BYTES // 10**6} MB. "
            "Save only the rows and columns that you need."
        )
    return file.read_bytes()


def _grid(
    content: bytes,
    sheet: str | int | None,
    separator: str | None,
    encoding: str | None,
    notes: list[str],
) -> Grid:
    """The first bytes tell a workbook from text, whatever the file is called."""
    if content.startswith(SIGNATURES):
        return read_workbook(content, sheet, notes)
    return read_text(content, encoding, separator, notes)
