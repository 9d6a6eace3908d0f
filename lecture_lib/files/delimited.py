"""Text files: CSV, TSV and columns lined up with spaces."""

import csv
import io
import re
from collections import Counter

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from lecture_lib.basics.errors import InputError
from lecture_lib.files.grid import Grid, check_shape, stripped

SEPARATORS = "\t;|, "  # in a tie the earlier wins, since commas and spaces also occur inside cells
SAMPLE = 100_000  # characters
RULE = re.compile(r"^[-=+|:_ \t]*[-=_]{3}[-=+|:_ \t]*$", re.MULTILINE)


def read_text(
    content: bytes, encoding: str | None, separator: str | None, notes: list[str]
) -> Grid:
    text = _decode(content, encoding, notes).replace("\r\n", "\n").replace("\r", "\n")
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"Line {line} holds a NUL character, so the file is damaged or is not text. "
            "If it is UTF-16, give encoding='utf-16-le'."
        )
    if re.match(r'\s*(<[?!]|<html|<table|\{\s*")', text, re.I):
        raise InputError("This is a web page, XML or JSON. Save the table as CSV or .xlsx.")
    if declared := re.match(r'"?sep=(.)"?.*', text):  # Excel's own hint
        text, separator = text[declared.end() :], separator or declared[1]
    head = RULE.sub("", text[:SAMPLE])
    text = head + text[SAMPLE:]
    sample = head if len(text) == len(head) else head.rpartition("\n")[0] or head
    separator = separator or _find_separator(sample)
    if len(separator) != 1:
        raise InputError(
            f"separator must be one character, such as ';' or '\\t', but it is {separator!r}."
        )
    if separator == " ":
        return _aligned(text, sample)
    if separator == "\t" and _is_lined_up_with_tabs(sample):
        text, sample = (re.sub("\t+", "\t", part) for part in (text, sample))
    return _split(text, sample, separator)


def _is_lined_up_with_tabs(sample: str) -> bool:
    """The lines disagree on their number of fields, but agree once empty ones are dropped."""
    rows = [row for row in _rows(sample, "\t") if any(row)]
    filled = {sum(map(bool, row)) for row in rows}
    return "\t\t" in sample and len({*map(len, rows)}) > 1 and len(filled) == 1


def _decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding:
        try:
            return content.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise InputError(
                f"The file cannot be read with encoding={encoding!r}: {error}"
            ) from None
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    if not (decoded.original_encoding or "utf").lower().startswith("utf"):
        notes.append(
            f"Read the text as {decoded.original_encoding}. If letters look wrong, give encoding=."
        )
    return decoded.unicode_markup or ""


def _trimmed(text: str) -> str:
    return "\n".join(line.strip(" ") for line in text.split("\n"))


def _starts(sample: str) -> str:
    return "".join(line[:1] or "\n" for line in sample.split("\n"))


def _rows(sample: str, separator: str) -> list[list[str]]:
    lines = _trimmed(sample) if separator == " " else sample
    return list(csv.reader(io.StringIO(lines), delimiter=separator, skipinitialspace=True))


def _find_separator(sample: str) -> str:
    """The one that splits the most lines alike. With none, the file has a single column."""

    def agreement(separator: str) -> float:
        rows = [row for row in _rows(sample, separator) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        split, alike = widths.total(), max(widths.values(), default=0)
        # Names with no separator, over numbers such as 1,5: that is one column.
        has_names = any(len(row) > 1 and re.search(r"[^\W\d]", "".join(row)) for row in rows)
        if separator == " " and not re.search(r"\d", sample):
            return 0  # a list of names such as Ann Lee
        if split <= len(rows) / 2 or (separator == "," and split < len(rows) and not has_names):
            return 0
        return (split + alike) / (2 * len(rows))

    scores = {separator: agreement(separator) for separator in SEPARATORS}
    # Spaces are the last resort, and a tab or semicolon is rarely there by chance.
    handicap = {" ": 0.3, ",": 0.8}
    best = max(scores, key=lambda separator: scores[separator] * handicap.get(separator, 1))
    return best if scores[best] else "\t"


def _split(text: str, sample: str, separator: str) -> Grid:
    lengths = tuple(map(len, _rows(sample, separator)))
    width = max(lengths, default=0) + 1  # a spare column catches a line with a field too many
    check_shape(text.count("\n"), width - 1)
    try:
        table = pd.read_csv(
            io.BytesIO(text.encode()), sep=separator, header=None, names=range(width), dtype=object,
            na_filter=False, skip_blank_lines=False, skipinitialspace=True,
        )  # fmt: skip
    except pd.errors.ParserError as error:
        if found := re.search(r"line (\d+), saw", str(error)):
            raise too_many_fields(int(found[1]), separator) from None
        found = re.search(r"row (\d+)", str(error))
        where = f"Line {int(found[1]) + 1}" if found else "A line"
        raise InputError(f'{where} opens a quotation mark (") that is never closed.') from None
    return Grid(stripped(table.to_numpy(copy=True)), separator, lengths, _starts(sample))


def too_many_fields(line: int, separator: str) -> InputError:
    return InputError(
        f"Line {line} has more fields than the table has columns. If a {separator!r} belongs "
        "inside a value there, put the value in double quotes, or use another separator."
    )


def _aligned(text: str, sample: str) -> Grid:
    """Split at any run of spaces if every line agrees, and otherwise by position."""
    lines = [(i, line) for i, line in enumerate(sample.split("\n")) if line.strip()]
    widths = [len(row) for row in _rows(sample, " ") if row]
    gapped = [i for i, line in lines if re.search(r"\S  +\S", line)]
    is_r_print = bool(lines) and lines[0][1][0] == " " and {*widths[1:]} == {widths[0] + 1}
    if len(set(widths)) == 1 or is_r_print or len(gapped) <= len(lines) / 2:
        return _split(_trimmed(text), _trimmed(sample), " ")._replace(starts=_starts(sample))
    if len({len(re.split("  +", line.strip())) for _, line in lines}) == 1:
        return _split(
            re.sub("  +", "\t", _trimmed(text)), re.sub("  +", "\t", _trimmed(sample)), "\t"
        )
    every = text.split("\n")
    spans = _spans([line for i, line in lines if gapped[0] <= i <= gapped[-1]])
    check_shape(len(every), len(spans))
    cells = np.array([[line[start:end] for start, end in spans] for line in every], dtype=object)
    for i, line in enumerate(every):
        if any(
            line[start - 1 : start + 1].count(" ") == 0 and len(line) > start
            for start, _ in spans[1:]
        ):
            if gapped[0] <= i and re.search(r"\S  +\S", line):
                raise InputError(f"Line {i + 1} is not lined up with the others. Save it as CSV.")
            cells[i] = [line] + [""] * (len(spans) - 1)  # a title or a footnote
    return Grid(stripped(cells), " ")


def _spans(lines: list[str]) -> list[tuple[int, int | None]]:
    """A column starts after a strip that is blank in every line, and has a name and data."""
    width = max(map(len, lines))
    ink = np.array([list(line.ljust(width)) for line in lines]) != " "
    used, used_by_data = ink.any(axis=0), ink[1:].any(axis=0)
    runs = np.flatnonzero(np.diff(np.r_[False, used, False])).reshape(-1, 2)
    starts = [int(a) for a, b in runs[1:] if ink[0, a:b].any() and used_by_data[a:b].any()]
    return list(zip([0, *starts], [*starts, None], strict=True))
