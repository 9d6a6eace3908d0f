"""The course's tables, installed as `lecture_lib.data`."""
