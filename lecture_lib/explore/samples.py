"""Made-up samples that change smoothly as a slider moves."""

import numpy as np

from lecture_lib.basics.arrays import Array

GOLDEN = (np.sqrt(5) - 1) / 2


def even_x(n: int, low: float = 0, high: float = 10) -> Array:
    """Values that cover a range evenly at every n, so that raising n only adds points.

    >>> even_x(4).round(1)
    array([5. , 1.2, 7.4, 3.5])
    """
    return low + (high - low) * ((0.5 + GOLDEN * np.arange(n)) % 1)
