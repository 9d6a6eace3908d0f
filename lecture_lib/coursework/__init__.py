"""Homework that names the student's mistake.

An `Assignment` holds the data recipe and the questions. Each question returns its key: a
`number`, a `choice` or a `function`, with the slips that it can recognise. `ll.homework` gives
one student their own copy.
"""

from lecture_lib.coursework.assignment import Assignment
from lecture_lib.coursework.kinds import choice, function, number

__all__ = ["Assignment", "choice", "function", "number"]
