"""`lecture-lib start`: give the user a copy of the course, and open it."""

import hashlib
import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lecture_lib.basics.errors import InputError, listed

DEFAULT_FOLDER = "regression-course"
START_PAGE = "start_here.ipynb"
RECORD = ".course-files.json"  # a fingerprint of each file as we last wrote it
OWN_OPTIONS = ("--solutions", "--copy-only", "-h", "--help")


class Copied(NamedTuple):
    added: list[str]
    updated: list[str]
    left_alone: list[str]


def course_folder() -> Path:
    return Path(str(files("lecture_lib.notebooks")))


def course_files(with_solutions: bool) -> dict[str, Path]:
    source = course_folder()
    paths = [path for kind in ("*.ipynb", "*.xlsx") for path in sorted(source.rglob(kind))]
    named = {path.relative_to(source).as_posix(): path for path in paths}
    return {
        name: path
        for name, path in named.items()
        if ".ipynb_checkpoints" not in name
        and (with_solutions or not name.startswith("solutions/"))
    }


def copy_course(folder: Path, originals: dict[str, Path]) -> Copied:
    """Add what is missing, and update only files that are still exactly as we wrote them."""
    folder.mkdir(parents=True, exist_ok=True)
    record, copied = _read_record(folder), Copied([], [], [])
    for name, original in originals.items():
        content, target = original.read_bytes(), folder / name
        present = _fingerprint(target.read_bytes()) if target.exists() else None
        if present != _fingerprint(content):
            if target.is_symlink() or present not in (None, record.get(name)):
                copied.left_alone.append(name)
                continue
            (copied.updated if present else copied.added).append(name)
            _write_whole(target, content)
        record[name] = _fingerprint(content)
    _write_whole(folder / RECORD, json.dumps({"format": 1, "files": record}, indent=1).encode())
    return copied


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, every file that differs counts as the user's."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _write_whole(target: Path, content: bytes) -> None:
    """An interrupted copy must not leave half a file, which would then pass for the user's."""
    target.parent.mkdir(exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    partial.write_bytes(content)
    partial.replace(target)


def _report(folder: Path, copied: Copied) -> str:
    lines = [f"The course is in {folder}"]
    if copied.added:
        lines.append(f"Copied {len(copied.added)} file{'s' * (len(copied.added) > 1)}.")
    if copied.updated:
        lines.append(f"Updated, since you had not changed them: {listed(copied.updated, 50)}.")
    if copied.left_alone:
        lines += [
            f"Left alone, since you have changed them: {listed(copied.left_alone, 50)}.",
            "For a fresh copy of one, rename yours and run this command again.",
        ]
    return "\n".join(lines)


def split_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Tell our arguments from JupyterLab's.

    >>> split_options(["--port", "9000", "--no-browser", "stats", "--solutions"])
    (['stats', '--solutions'], ['--port', '9000', '--no-browser'])
    """
    ours: list[str] = []
    theirs: list[str] = []
    for previous, word in zip(["", *words], words, strict=False):
        is_theirs = word.startswith("-") or _takes_value(previous)
        (theirs if is_theirs and word not in OWN_OPTIONS else ours).append(word)
    return ours, theirs


def _takes_value(word: str) -> bool:
    if not word.startswith("-") or "=" in word or word in OWN_OPTIONS:
        return False
    from jupyterlab.labapp import LabApp

    return word.lstrip("-") not in LabApp.flags


def start(folder: Path | None, solutions: bool, copy_only: bool, for_jupyter: list[str]) -> None:
    folder = folder or Path("." if Path(RECORD).exists() else DEFAULT_FOLDER)
    folder = folder.expanduser().resolve()
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder to hold the course.")
    if folder != course_folder().resolve():  # authors open the originals themselves
        print(_report(folder, copy_course(folder, course_files(solutions))), flush=True)
    if not copy_only:
        from jupyterlab.labapp import LabApp

        place = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{START_PAGE}"]
        LabApp.launch_instance([*place, *for_jupyter])
