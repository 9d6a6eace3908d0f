"""The answers and slips of the course's homeworks. The questions are in the master notebooks.

A `draw` function, once released, must never change: students' saved answers depend on it.
"""
