"""Reading a notebook that a command was pointed at."""

from pathlib import Path
from typing import Any

import nbformat

from lecture_lib.basics.errors import InputError


def read_notebook(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a Jupyter notebook: {error}") from None
