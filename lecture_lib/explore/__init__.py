"""The course's explorers: pictures that follow a slider.

Each function returns an `Explorer`. Leave it as the last line of a cell to show it.
"""

from lecture_lib.explore.prediction import intervals

__all__ = ["intervals"]
