"""`lecture-lib release`: make the notebooks that students get."""

from pathlib import Path
from typing import Any

import nbformat

from lecture_lib.basics.errors import InputError
from lecture_lib.commands.notebooks import read_notebook
from lecture_lib.coursework.assignment import find_assignment
from lecture_lib.coursework.masters import notebook_from, student_copy
from lecture_lib.coursework.vetting import vet

USUAL_PLACES = (Path("solutions"), Path("notebooks/solutions"))


def release(sources: list[Path], out: Path | None) -> None:
    """Everything is made and checked before anything is written."""
    sources = sources or [place for place in USUAL_PLACES if place.is_dir()][:1]
    paths = [p for s in sources for p in (sorted(s.glob("*.ipynb")) if s.is_dir() else [s])]
    if not paths:
        raise InputError(
            "Found no masters. Name a notebook, a folder or a homework's .py file, or get the "
            "course's with: lecture-lib start --solutions"
        )
    files: dict[Path, bytes] = {}
    for path in paths:
        home = path.resolve().parent
        folder = out or (home.parent if home.name == "solutions" else home) / "homework"
        if folder.resolve() == home:
            raise InputError(
                f"Releasing into {folder} would overwrite {path.name}. Choose another."
            )
        files |= {folder / name: content for name, content in _student_files(path).items()}
    for target, content in files.items():
        _check_holds_no_work(target, content)
    for target, content in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
        needed = ". Students need it for the checks, and can read its answers." * (
            target.suffix == ".py"
        )
        print(f"Wrote {target}{needed}")


def _student_files(path: Path) -> dict[str, bytes]:
    """A homework's own file goes with its notebook, because the checks need it."""
    if path.suffix != ".py":
        return {path.name: _as_bytes(student_copy(read_notebook(path), path.name))}
    vet(assignment := find_assignment(path))
    master = path.with_name(f"{assignment.name}.ipynb")
    notebook = read_notebook(master) if master.exists() else notebook_from(assignment, path.name)
    return {
        master.name: _as_bytes(student_copy(notebook, master.name)),
        path.name: path.read_bytes(),
    }


def _as_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def _check_holds_no_work(target: Path, content: bytes) -> None:
    """A released copy has no outputs, and only stubs where the answers go."""
    if target.suffix != ".ipynb" or not target.exists():
        return
    released = {cell.source for cell in nbformat.reads(content.decode(), 4).cells}
    for cell in read_notebook(target).cells:
        is_stub = cell.source in released or cell.source.endswith("...")
        if cell.get("outputs") or (
            cell.metadata.get("nbgrader", {}).get("solution") and not is_stub
        ):
            raise InputError(f"{target} has been worked in, so nothing was written. Move it first.")
