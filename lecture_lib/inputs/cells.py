"""What one cell of text means: a number, a date, or nothing."""

import datetime
import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

MISSING = {"", "na", "n/a", "nan", "null", "#n/a", "?", "-", "."}
PLAIN_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?)", re.IGNORECASE)
# Digits with signs, separators or a unit around them, as in $1,210 and 12 kg; or a date or time.
NUMBER_LIKE = re.compile(
    r"[-+−(<>≤≥~]?\s*([A-Z]{0,2}[$€£¥₹]\s*)?[-−]?[.,]?\d[\d.,'’\s]*"
    r"(e[-+]?\d+)?([%$€£¥₹)]|(?<=\s)[^\d\s]{1,10}|°[CF]?|(?<=\d)[a-z]{1,2}(?<!st|nd|rd|th))?"
    r"|\d{1,4}([-/.])\w{1,3}\4\d{1,4}.*|\d+:\d\d.{0,9}",
)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Level:
    """A category that knows its place in an order that the user has declared."""

    rank: int
    name: Any


def is_missing(cell: Any) -> bool:
    return isinstance(cell, str) and cell.strip().casefold() in MISSING


def as_number(cell: Any) -> float | None:
    if isinstance(cell, str):
        text = cell.strip().replace("−", "-")
        return float(text) if PLAIN_NUMBER.fullmatch(text) else None
    return float(cell) if isinstance(cell, Real | Decimal | np.bool_) else None


def looks_numeric(text: str) -> bool:
    return as_number(text) is not None or NUMBER_LIKE.fullmatch(text.strip()) is not None


def is_iso_date(text: str) -> bool:
    try:
        return bool(ISO_DATE.match(text) and datetime.datetime.fromisoformat(text))
    except ValueError:
        return False
