"""Excel workbooks, old and new."""

import functools
import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lecture_lib.basics.errors import InputError, check_choice, listed
from lecture_lib.files.grid import MOST_UNPACKED_BYTES, Grid, check_shape, stripped

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .xls
FAR_COLUMN = re.compile(rb'c r="([A-Z]{2,3})\d+"[^>/]*>')  # a cell beyond Z that is not empty
ROW_NUMBER = re.compile(rb'row r="(\d+)"')


def read_workbook(content: bytes, sheet: str | int | None, notes: list[str]) -> Grid:
    try:
        if content.startswith(SIGNATURES[0]):
            _check_unpacked_size(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return Grid(_cells(_choose_sheet(workbook, sheet, notes)))
    except (CalamineError, zipfile.BadZipFile, zlib.error):
        raise InputError(
            "This workbook is damaged or has a password, or is another kind of file. "
            "Open it, and save it again as .xlsx or CSV."
        ) from None


def _check_unpacked_size(content: bytes) -> None:
    """A small file can unpack to gigabytes, or hold one far-off cell that spans as much."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        if size > MOST_UNPACKED_BYTES:
            raise InputError(
                f"This workbook unpacks to {size // 10**6:,} MB, and the limit is "
                f"{MOST_UNPACKED_BYTES // 10**6} MB. Save the sheet that you need as CSV."
            )
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise zipfile.BadZipFile
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                xml = archive.read(name)
                if far := set(FAR_COLUMN.findall(xml)):
                    rows = max(map(int, ROW_NUMBER.findall(xml)), default=1)
                    check_shape(rows, max(map(_column_number, far)))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _choose_sheet(workbook: Any, wanted: str | int | None, notes: list[str]) -> Any:
    """By default, the first visible sheet that is large enough to hold a table."""
    sheets = [meta for meta in workbook.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet]
    names = [meta.name for meta in sheets]
    load = functools.partial(workbook.get_sheet_by_name, load_merged_cells=True)
    if wanted is not None:
        name = names[wanted] if isinstance(wanted, int) and 0 <= wanted < len(names) else wanted
        check_choice("sheet", name, names)
        return load(name)
    visible = [meta.name for meta in sheets if meta.visible == SheetVisibleEnum.Visible]
    loaded = map(load, visible)
    chosen = next((s for s in loaded if s.height > 2 and s.width > 1), None)
    chosen = chosen or load((visible or names)[0])
    if others := [repr(name) for name in visible if name != chosen.name]:
        notes.append(f"Read the sheet {chosen.name!r}. For {listed(others)}, give sheet=.")
    return chosen


def _cells(sheet: Any) -> np.ndarray:
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row + 1, last_column + 1)
    cells = np.array(sheet.to_python(skip_empty_area=False) or [[""]], dtype=object)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if top < len(cells) and left < cells.shape[1]:  # a label merged down covers all its rows
            cells[top : bottom + 1, left] = cells[top, left]
    return stripped(cells)
