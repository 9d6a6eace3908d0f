"""The course's figures, for any fit.

Each function returns a `Picture`, which a notebook shows with its alt text. Pass `ax=` (or
`axes=`) to draw into a figure of your own. Pass a dict of fits to get a titled panel for each.
"""

from lecture_lib.plot.lines import line
from lecture_lib.plot.picture import Picture

__all__ = ["Picture", "line"]
