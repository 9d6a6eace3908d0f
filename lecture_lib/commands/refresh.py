"""`lecture-lib refresh`: run notebooks and keep their outputs in a form that needs no kernel."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from lecture_lib.basics.errors import InputError
from lecture_lib.basics.tables import WIDGET_VIEW
from lecture_lib.commands.notebooks import read_notebook


def refresh(paths: Iterable[Path]) -> None:
    for given in paths:
        for path in sorted(given.glob("*.ipynb")) if given.is_dir() else [given]:
            notebook = executed(path)
            nbformat.write(notebook, path)
            print(f"Refreshed {path}")


def executed(path: Path) -> Any:
    notebook = read_notebook(path)
    client = NotebookClient(
        notebook,
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise InputError(f"{path} is unchanged, because a cell failed.\n{error}") from None
    notebook.metadata.language_info.pop("version", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A view without its kernel would reopen as "Loading widget…".
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook
