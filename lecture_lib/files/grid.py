"""A file's cells before we know what they mean, and the limits on their number."""

from typing import NamedTuple

import numpy as np

from lecture_lib.basics.errors import InputError

MOST_BYTES = 200_000_000
MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 20_000_000
MOST_COLUMNS = 2_000


class Grid(NamedTuple):
    cells: np.ndarray  # row i is the file's line i + 1; text is stripped, and "" where empty
    separator: str = ""  # none in a workbook
    lengths: tuple[int, ...] = ()  # how many fields the first lines really had
    starts: str = ""  # the first character of each of those lines


def check_shape(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS or columns > MOST_COLUMNS:
        raise InputError(
            f"The table spans {rows:,} rows and {columns:,} columns. The limits are {MOST_CELLS:,} "
            f"cells and {MOST_COLUMNS:,} columns. Save only the part that you need."
        )


def stripped(cells: np.ndarray) -> np.ndarray:
    for column in cells.T:
        column[:] = [cell.strip() if type(cell) is str else cell for cell in column.tolist()]
    return cells
