"""Read a column of cells as numbers, dates or text.

A million cells have only a few *shapes*: with each digit written as 9, "1,210.50" is "9,999.99".
Everything is decided on the shapes, and then applied to the whole column at once.
"""

import datetime
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecture_lib.basics.errors import InputError, listed
from lecture_lib.inputs.cells import MISSING, as_number

# Among numbers, these mean "missing" too. Among words, some could be real categories.
NO_VALUE = MISSING | {
    "--", "---", ":", "–", "—", "..", "...", "n.a.", "n/d", "none", "nil", "missing", "unknown",
    "<na>", "nat", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#nv", "\\n",
}  # fmt: skip
TO_SHAPE = str.maketrans("012345678０１２３４５６７８９．", "9" * 19 + ".")
NO_VALUE_SHAPES = {text.translate(TO_SHAPE) for text in NO_VALUE}
GAP = " \u00a0\u202f\u2009'’"  # what may stand between thousands, besides a point or a comma
CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩]|EUR|USD|GBP|CHF|kr\.?|zł"
NUMBER = re.compile(
    rf"(?P<open>\()?'?[-+−–]?\s*(?P<before>{CURRENCY})?\s*[-−–]?"
    rf"(?P<digits>[.,]?9(?:[9.,{GAP}]*9)?[.,]?)(?:[eE][-+]?9+)?"
    rf"\s*(?P<after>%|{CURRENCY}|°[CF]?|[kcm][gm]|(?<=\s)[^\s9()]{{1,10}})?(?(open)\)|(?P<minus_after>-?))"
)
DIGITS = {
    mark: re.compile(rf"(9*|9{{1,3}}(?:[{other}{GAP}]999)+|9{{1,2}}(?:,99)+,999)(?:[{mark}]9*)?")
    for mark, other in [(".", ","), (",", ".")]
}
TIME = r"(?:[ T,]+9?9:99(?::99(?:\.9+)?)?\s*(?:[AP]M|Z|[-+]99:?99)?)?"
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
PLAIN_DATE = rf"9999([-/.])9?9\1 ?9?9|9999-99|9?9[ -]{MONTH}[ ,-]+(?:99)?99|{MONTH}(?: 9?9,?)? 9999"
DATE = re.compile(rf"(?:{PLAIN_DATE}|(?P<either>9?9([-/.])9?9\3(?:99)?99)){TIME}", re.IGNORECASE)
DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)[-/.](\d\d(?:\d\d)?)\b")


class Spelling(NamedTuple):
    """How one shape writes a number."""

    marks: frozenset[str]  # the decimal marks under which it makes sense
    symbol: str  # a currency, a unit, % or nothing
    is_negative_by_layout: bool  # as in (12) or 12-


def _spelling(shape: str) -> Spelling | None:
    found = NUMBER.fullmatch(shape) if len(shape) < 60 else None
    marks = frozenset(m for m in DIGITS if found and DIGITS[m].fullmatch(found["digits"]))
    if not (found and marks):
        return None
    symbol = (found["before"] or "") + (found["after"] or "")
    return Spelling(marks, symbol, bool(found["open"] or found["minus_after"]))


def as_code(value: Any) -> str:
    """The form in which a cell is compared with the user's codes for a missing value."""
    return str(value).removesuffix(".0").casefold()


@dataclass
class RawColumn:
    name: str
    cells: np.ndarray
    lines: np.ndarray
    missing: frozenset[str]  # the user's own ways to write it
    shapes: list[str] = field(init=False)
    codes: np.ndarray = field(init=False)  # each cell's place among the shapes

    def __post_init__(self) -> None:
        texts = [cell if type(cell) is str else _stand_in(cell) for cell in self.cells.tolist()]
        if self.missing:
            gaps = [as_code(cell) in self.missing for cell in self.cells]
            texts = ["" if is_gap else text for text, is_gap in zip(texts, gaps, strict=True)]
        shapes = "\0".join(texts).translate(TO_SHAPE).split("\0")
        self.codes, distinct = pd.factorize(np.array(shapes, dtype=object))
        self.shapes = distinct.tolist()
        self.spellings = {s: found for s in self.shapes if "9" in s and (found := _spelling(s))}

    def where(self, test: Any) -> np.ndarray:
        """The cells whose shape passes a test."""
        return np.array([bool(test(shape)) for shape in self.shapes])[self.codes]

    def is_mostly(self, chosen: np.ndarray) -> bool:
        return bool(chosen.any()) and 2 * chosen.sum() >= np.sum(~self.gaps())

    def gaps(self) -> np.ndarray:
        return self.where(lambda shape: shape.casefold() in NO_VALUE_SHAPES)

    def dates(self) -> np.ndarray:
        return self.where(lambda shape: shape == A_DATE or ("9" in shape and DATE.fullmatch(shape)))

    def numbers(self) -> np.ndarray:
        return self.where(lambda shape: shape == A_NUMBER or shape in self.spellings)

    @cached_property
    def signs(self) -> set[str]:
        """The decimal marks that some cell here makes certain."""
        if not self.is_mostly(self.numbers()):
            return set()
        signs = {mark for s in self.spellings.values() if len(s.marks) == 1 for mark in s.marks}
        if not signs and (doubtful := self.cells[self.doubtful()].tolist()):
            text = "\n".join(doubtful)  # no thousands follow a lone 0, and no decimal comma a $
            signs = set(re.findall(r"(?<!\d)0([.,])", text)) or set(
                "." * bool(re.search("[$£]", text))
            )
        return signs

    def doubtful(self) -> np.ndarray:
        """Cells such as 1,210, which mean one thing with a decimal point and another without."""
        either = {s for s, spelling in self.spellings.items() if len(spelling.marks) == 2}
        return self.where(lambda shape: shape in either and re.search("9[.,]9", shape))

    def example(self, chosen: np.ndarray) -> str:
        first = int(chosen.argmax())
        return f"{self.cells[first]!r} in line {self.lines[first]}"


A_NUMBER, A_DATE = "\1", "\2"  # the shapes of a workbook's real numbers and dates


def _stand_in(cell: Any) -> str:
    if isinstance(cell, int | float):
        return A_NUMBER
    return A_DATE if isinstance(cell, datetime.date) else str(cell)


@dataclass(frozen=True)
class Conventions:
    """What the user has said, and what the file as a whole shows."""

    decimal: str | None
    dayfirst: bool | None
    separator: str
    signs: frozenset[str] = frozenset()
    notes: list[str] = field(default_factory=list)


def read_values(column: RawColumn, conventions: Conventions) -> Any:
    if column.is_mostly(dates := column.dates()):
        return _with_leftovers(column, _read_dates(column, dates, conventions), conventions)
    if column.is_mostly(column.numbers()) or column.gaps().all():
        values = _with_leftovers(column, _read_numbers(column, conventions), conventions)
        is_code = values.isin([code for code in map(as_number, column.missing) if code is not None])
        return values.mask(is_code) if is_code.any() else values
    return np.where(column.where(lambda shape: shape.casefold() in MISSING), np.nan, column.cells)


def _with_leftovers(column: RawColumn, values: pd.Series, conventions: Conventions) -> pd.Series:
    """A cell that could not be read stays as it was typed, so a fit that uses it will refuse."""
    unread = values.isna().to_numpy() & ~column.gaps()
    if not unread.any():
        return values
    if any(as_number(cell) is not None for cell in column.cells[unread]):
        conventions.notes.append(
            f"Left {column.name!r} as text: {column.example(unread)} is unlike the rest."
        )
        return pd.Series(column.cells)  # alone, that cell would pass for a number
    more = f" and {unread.sum() - 1:,} more" * int(unread.sum() > 1)
    conventions.notes.append(f"In {column.name!r}, left {column.example(unread)}{more} as text.")
    return values.astype(object).mask(unread, column.cells)


def _decimal_mark(column: RawColumn, conventions: Conventions) -> str:
    if conventions.decimal:
        return conventions.decimal
    own, doubtful = column.signs, column.doubtful()
    signs = own or conventions.signs
    if len(signs) == 1:
        return next(iter(signs))
    if len(own) == 2:
        example = column.example(column.where(lambda s: s in column.spellings and "," in s))
        raise InputError(
            f"{column.name!r} mixes decimal points with decimal commas, as in {example}. Write "
            "them alike, or say which is right with decimal='.' or decimal=','."
        )
    has_comma = (doubtful & column.where(lambda shape: "," in shape)).any()
    if doubtful.any() and (has_comma or signs or conventions.separator == ";"):
        raise InputError(
            f"In {column.name!r}, {column.example(doubtful)} could have a decimal mark or a "
            "thousands separator. Give decimal='.' or decimal=',' to say which mark is decimal."
        )
    if doubtful.any() and conventions.separator != ",":
        example = column.example(doubtful)
        conventions.notes.append(f"Read {example} with a decimal point. If not, give decimal=','.")
    return "."


def _read_numbers(column: RawColumn, conventions: Conventions) -> pd.Series:
    values, native = np.full(len(column.cells), np.nan), column.where(A_NUMBER.__eq__)
    values[native] = column.cells[native]
    mark, symbol = _decimal_mark(column, conventions), _symbol(column)
    readable = {
        shape: spelling
        for shape, spelling in column.spellings.items()
        # Without its %, a typed 45 might be 45 or 0.45. A workbook's own numbers are shares.
        if mark in spelling.marks and spelling.symbol in ({"%"} if symbol == "%" else {symbol, ""})
    }
    chosen = column.where(readable.__contains__)
    values[chosen] = _parse(column.cells[chosen].tolist(), list(readable), mark, symbol)
    values[column.where(lambda s: s in readable and readable[s].is_negative_by_layout)] *= -1
    values[column.cells == "0"] = 0  # which needs no unit
    if symbol == "%":
        values[chosen] /= 100
        conventions.notes.append(f"Read the percentages in {column.name!r} as shares: 50% is 0.5.")
    elif symbol:
        conventions.notes.append(f"Dropped the {symbol!r} from {column.name!r}.")
    if mark == "," and not conventions.decimal and re.search("[.,]", "".join(readable)):
        conventions.notes.append("Read numbers with a decimal comma.")
    if (
        not conventions.decimal
        and (thousands := column.doubtful() & column.where(lambda s: mark not in s)).any()
    ):
        first = int(thousands.argmax())
        conventions.notes.append(
            f"Read {column.example(thousands)} as {values[first]:.15g}. If not, give decimal=."
        )
    is_whole = np.all(values % 1 == 0) if np.all(np.abs(values) < 2**53) else False
    return pd.Series(values.astype(np.int64) if is_whole else values)


def _symbol(column: RawColumn) -> str:
    """The commonest currency or unit. A cell with another is not the same kind of number."""
    counts = Counter[str]()
    for shape, count in zip(column.shapes, np.bincount(column.codes).tolist(), strict=True):
        if shape in column.spellings:
            counts[column.spellings[shape].symbol] += count
    native = column.cells[column.where(A_NUMBER.__eq__)].astype(float)
    bare = counts.pop("", 0) + int(np.sum(np.abs(native) > 1))  # smaller ones may be shares
    bare -= int(np.sum(column.cells == "0"))
    symbol, count = max(counts.items(), key=lambda item: item[1], default=("", 0))
    # "3 k" among plain numbers is not 3, but "$3" is.
    return (
        symbol
        if not bare or re.fullmatch(CURRENCY, symbol) or (symbol == "%" and count > bare)
        else ""
    )


def _parse(texts: list[str], shapes: list[str], mark: str, symbol: str) -> np.ndarray:
    are_plain = (
        "".join(texts).isascii()
        and mark == "."
        and all(re.fullmatch(r"[-+]?[9.]+([eE][-+]?9+)?", s) for s in shapes)
    )
    if texts and not are_plain:
        text = "\0".join(texts).replace(symbol, "") + "\0"
        drop = GAP + "()\t\n" + ("," if mark == "." else ".")
        text = text.translate(str.maketrans(f"−–．{mark}", "--..", drop)).replace("-\0", "\0")
        texts = text.replace("--", "").replace("+-", "-").split("\0")[:-1]
    return np.array(texts, dtype=float)


def _read_dates(column: RawColumn, chosen: np.ndarray, conventions: Conventions) -> pd.Series:
    codes, distinct = pd.factorize(np.where(chosen, column.cells, np.nan))
    texts = [str(cell) for cell in distinct]
    parts = [found for text in texts if (found := DAY_AND_MONTH.match(text))]
    if parts:
        dayfirst = _is_dayfirst(column.name, parts, conventions)
        texts = [_year_first(text, dayfirst) for text in texts]
        if any(len(found[4]) == 2 for found in parts):
            conventions.notes.append(
                f"Took the two-digit years in {column.name!r} as 1969 to 2068."
            )
    moments = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True).tz_localize(None)
    return pd.Series(moments.take(codes, allow_fill=True, fill_value=pd.NaT))


def _is_dayfirst(name: str, parts: list[re.Match[str]], conventions: Conventions) -> bool:
    if conventions.dayfirst is not None:
        return conventions.dayfirst
    signs = {int(p[1]) > 12 for p in parts if (int(p[1]) > 12) != (int(p[3]) > 12)}
    signs = signs or {True for p in parts if p[2] == "."}  # nobody puts the month first with dots
    doubtful = [repr(p[0]) for p in parts if int(p[1]) != int(p[3])]
    if len(signs) != 1 and doubtful:
        raise InputError(
            f"The dates in {name!r}, such as {listed(doubtful[:2])}, could have the day or the "
            "month first. Give dayfirst=True or dayfirst=False."
        )
    dayfirst = signs != {False}
    conventions.notes.append(f"Read the dates in {name!r} {'day' if dayfirst else 'month'} first.")
    return dayfirst


def _year_first(text: str, dayfirst: bool) -> str:
    if not (found := DAY_AND_MONTH.match(text)):
        return text
    day, month = (found[1], found[3]) if dayfirst else (found[3], found[1])
    year = int(found[4])
    year += 0 if year >= 100 else 2000 if year < 69 else 1900  # as C and Python read two digits
    return f"{year}-{month:0>2}-{day:0>2}{text[found.end() :]}" if int(month) <= 12 else "?"
