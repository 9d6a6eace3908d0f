"""The course's notebooks, installed as `lecture_lib.notebooks`."""
