"""Which rows are which: pairing columns up, and naming a row in a message."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lecture_lib.basics.errors import InputError, listed

Labels = Any  # a pandas Index, or a range where the data has no labels
MOST_NAMED = 10


def name_rows(labels: Labels, positions: Sequence[int] | np.ndarray) -> str:
    """Name rows as the user's own table shows them.

    >>> name_rows(range(6), [2, 4]), name_rows(["Ann", "Bob"], [1])
    ('rows 2 and 4 (counting from 0)', "row 'Bob'")
    """
    first = [labels[i] for i in positions[:MOST_NAMED]]
    names = [repr(label) if isinstance(label, str) else str(label) for label in first]
    if len(positions) > MOST_NAMED:
        names.append(f"{len(positions) - MOST_NAMED:,} more")
    counted = isinstance(labels, range) or type(labels).__name__ == "RangeIndex"
    origin = " (counting from 0)" if counted and labels[0] == 0 else ""
    return f"{'row' if len(positions) == 1 else 'rows'} {listed(names, MOST_NAMED + 1)}{origin}"


def pair_up(vectors: Mapping[str, Any]) -> tuple[dict[str, Any], Labels]:
    """Bring the columns into one order: pandas Series by label, anything else by position."""
    lengths = {len(values) for values in vectors.values()}
    if len(lengths) > 1:
        counts = listed(f"{name!r} has {len(values)}" for name, values in vectors.items())
        raise InputError(f"Each column needs one value for every row, but {counts}.")
    series = {name: values for name, values in vectors.items() if hasattr(values, "iloc")}
    if not series:
        return dict(vectors), range(lengths.pop())
    first, labels = next((name, values.index) for name, values in series.items())
    reordered = {
        name: _in_order(values, labels, f"{first!r} and {name!r}")
        for name, values in series.items()
        if not values.index.equals(labels)
    }
    if reordered and len(series) < len(vectors):
        raise InputError(
            f"{first!r} and {listed(map(repr, reordered))} list their rows in different orders, "
            "so the columns without labels cannot be paired. Put them all in one DataFrame."
        )
    return {**vectors, **reordered}, labels


def _in_order(series: Any, labels: Labels, both: str) -> Any:
    remedy = "Take both from one DataFrame or, to pair them by position, pass series.to_numpy()."
    if not (labels.is_unique and series.index.is_unique):
        raise InputError(f"{both} repeat some row labels, and in different orders. {remedy}")
    strays = np.flatnonzero(~labels.isin(series.index))
    if strays.size:
        raise InputError(
            f"{both} have different row labels: only the first has "
            f"{name_rows(labels, strays)}. {remedy}"
        )
    return series.reindex(labels)
