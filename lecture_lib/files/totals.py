"""Rows that summarise the others, such as totals, which must not be fitted as data."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from lecture_lib.basics.errors import listed

TOTAL = re.compile(r"(\w+ )?(sub-?)?(totals?|sum|summe|gesamt|insgesamt)( \S+)?:?", re.IGNORECASE)
STATISTIC = re.compile(
    r"(mean|average|avg|median|sd|st\.? ?dev|std|n|count|min|max)\.?:?", re.IGNORECASE
)
STATISTICS = ["sum", "mean", "median", "std", "min", "max", "count"]
MOST_LABELLED = 200


def summary_rows(table: pd.DataFrame, lines: np.ndarray, notes: list[str]) -> list[int]:
    """The rows to leave out. It takes both a label and numbers that bear it out."""
    words = table.select_dtypes(exclude=["number", "datetime"])
    labels = _labels(words)
    if not labels:
        return _unlabelled_total(table, words, lines, notes)
    mixed = words.select_dtypes("object", exclude="string").apply(pd.to_numeric, errors="coerce")
    numbers = pd.concat([table.select_dtypes("number", exclude="timedelta"), mixed], axis=1)
    numbers = numbers.loc[:, numbers.drop(index=list(labels)).notna().any()]
    if numbers.empty or len(table) - len(labels) < 2:
        return []
    summaries = numbers.drop(index=list(labels)).agg(STATISTICS).to_numpy(dtype=float)
    found = [i for i, label in labels.items() if _summarises(label, numbers.loc[i], summaries)]
    if found:
        notes.append(
            f"Left out {_lines(lines[found])}, summing up the rest. To keep, give totals=True."
        )
    if doubtful := [i for i, label in labels.items() if i not in found and len(label) > 1]:
        notes.append(
            f"Kept {_lines(lines[doubtful])}, labelled like a total but not equal to one. Check it."
        )
    return found


def _labels(words: pd.DataFrame) -> dict[int, str]:
    """A word such as "Average" that occurs twice is a category."""
    labels: dict[int, str] = {}
    for _, column in words.items():
        counts = Counter(cell for cell in column.tolist() if isinstance(cell, str))
        chosen = [
            text
            for text, count in counts.items()
            if len(text) < 30
            and (TOTAL.fullmatch(text) or (count == 1 and STATISTIC.fullmatch(text)))
        ]
        labels |= column[column.isin(chosen)][:MOST_LABELLED].to_dict()
    return dict(sorted(labels.items()))


def _summarises(label: str, row: pd.Series, summaries: np.ndarray) -> bool:
    values = row.to_numpy(dtype=float)
    matches = np.isclose(values, summaries, rtol=0.01, atol=0)[:, ~np.isnan(values)]
    if TOTAL.fullmatch(label):  # other columns of a total may hold anything, such as a rate
        return bool(matches[0].any()) or label.casefold().startswith("sub")
    if len(label) == 1:  # "n" may well name a case
        return bool(matches.size and matches[-1].all())
    return bool(matches.size and matches.all(axis=1).any())


def _unlabelled_total(
    table: pd.DataFrame, words: pd.DataFrame, lines: np.ndarray, notes: list[str]
) -> list[int]:
    numbers = table.select_dtypes("number", exclude="timedelta").to_numpy(dtype=float)
    given = np.isfinite(numbers[-1]) & (numbers[-1] != 0)
    sums = np.nansum(numbers[:-1, given], axis=0)
    if (
        len(table) < 4
        or not given.any()
        or not np.allclose(numbers[-1, given], sums, rtol=1e-9, atol=0)
    ):
        return []
    if table.iloc[-1].isna().any() and words.iloc[-1].isna().all():
        notes.append(
            f"Left out line {lines[-1]}, the total of the rest. To keep, give totals=True."
        )
        return [len(table) - 1]
    notes.append(f"Kept line {lines[-1]}, but it equals the sum of the rest. Is it a total?")
    return []


def _lines(lines: np.ndarray) -> str:
    return f"line{'s' * (len(lines) > 1)} {listed(lines)}"
