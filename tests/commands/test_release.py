import csv
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from lecture_lib.commands.main import main
from lecture_lib.commands.refresh import executed
from lecture_lib.coursework.masters import student_copy, tagged
from tests.support.oracle import ROOT

FILE = "hw03_intervals.ipynb"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rewrite(source, target, replacements):
    notebook = nbformat.read(source, 4)
    for cell in notebook.cells:
        for old, new in replacements.items():
            cell.source = cell.source.replace(old, new)
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)


def test_nothing_secret_is_left():
    cells = [
        v4.new_code_cell("a = 1\n### BEGIN HIDDEN TESTS\nsecret\n### END HIDDEN TESTS"),
        v4.new_code_cell("### BEGIN SOLUTION\nlow, high = secret\n### END SOLUTION"),
        tagged(v4.new_code_cell("b = secret"), "unmarked", solution=True),
        v4.new_markdown_cell("BEGIN SOLUTION\n![](attachment:secret.png)\nEND SOLUTION"),
        v4.new_code_cell("a", outputs=[v4.new_output("stream", text="secret")]),
    ]
    cells[3].attachments = {"secret.png": {}}
    copy = student_copy(v4.new_notebook(cells=cells, metadata={"widgets": "secret"}), "m")
    assert "secret" not in str(copy)
    assert [cell.source for cell in copy.cells[:3]] == ["a = 1", "low = high = ...", "b = ..."]


@pytest.mark.parametrize(
    "source", ["### BEGIN SOLUTION\nx = 1", "# begin solution\n# end solution"]
)
def test_a_broken_marker_stops_the_release(source):
    with pytest.raises(ValueError, match="cell 1 has an unpaired"):
        student_copy(v4.new_notebook(cells=[v4.new_code_cell(source)]), "m")


def test_it_overwrites_neither_a_master_nor_anyones_work():
    shutil.copytree(ROOT / "notebooks/solutions", "solutions")
    assert main(["release", "--out", "solutions"]) == 1
    assert main(["release"]) == main(["release"]) == 0
    assert Path("homework", FILE).read_bytes() == (ROOT / "notebooks/homework" / FILE).read_bytes()
    rewrite(Path("homework", FILE), Path("homework", FILE), {"YOUR ANSWER HERE": "My essay"})
    assert main(["release"]) == 1
    assert b"My essay" in Path("homework", FILE).read_bytes()
    work = shutil.copy(Path("solutions", FILE), "homework")
    assert main(["release"]) == 1
    assert Path(work).read_bytes() == Path("solutions", FILE).read_bytes()


def test_an_instructors_own_homework_from_release_to_marks():
    example = ROOT / "docs/example/kettles.py"
    assert main(["release", str(example), "--out", "class/ab123"]) == 0
    path = Path("class/ab123/kettles.ipynb")
    answers = {
        "your id": "ab123",
        "slope = ...": "slope = ll.lm('seconds ~ litres', hw.data)",
        "interval = ...": "interval = 'a'",
        "return ...": "from scipy.stats import t\n    return t.ppf(0.975, n - 2)",
        "YOUR ANSWER HERE": "The element must warm up.",
    }
    rewrite(path, path, answers)
    nbformat.write(executed(path), path)
    assert main(["grade", "class", "--homework", "class/ab123/kettles.py"]) == 1
    assert main(["grade", "class", "--homework", str(example)]) == 0
    assert "ab123,kettles,3,4,marked" in Path("marks/marks.csv").read_text(encoding="utf-8")
    assert "must warm up" in Path("marks/written_kettles.html").read_text(encoding="utf-8")


def test_the_same_master_goes_through_nbgrader():
    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], check=True)

    master = ROOT / "notebooks/solutions" / FILE
    rewrite(master, Path("source/hw03", FILE), {})
    nbgrader("generate_assignment", "hw03")
    assert "polyfit" not in Path("release/hw03", FILE).read_text(encoding="utf-8")
    slip = {"your id": "ab123", 'meaning = "d"': 'meaning = "a"'}
    rewrite(master, Path("submitted/ab123/hw03", FILE), slip)
    rewrite(Path("release/hw03", FILE), Path("submitted/idle/hw03", FILE), {})
    nbgrader("autograde", "hw03")
    nbgrader("export")
    with Path("grades.csv").open(encoding="utf-8") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"ab123": 10, "idle": 0}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rng.normal", "__import__('numpy').random.normal", "differs each time"),
        ("rng.randint", "rng.integers", "quantile (line"),
        ("data).slope, slips", "data), slips", "must be numbers"),
        ('{"That is for the mean of many boils.": "a"}', '{"a": "No."}', "Write the slips as"),
        ("n - 1)", "n - 2)", "cannot be told from the right answer"),
        ("def interval", "def slope", "Two questions are called slope"),
        ('question("How many coefficients does a line have?")', "question", "with ()"),
        ('"kettles"', '"week 3/a"', "A name may have"),
    ],
)
def test_a_faulty_key_is_not_released(old, new, message, capsys):
    text = (ROOT / "docs/example/kettles.py").read_text(encoding="utf-8")
    Path("mine.py").write_text(text.replace(old, new), encoding="utf-8")
    assert main(["release", "mine.py"]) == 1
    assert message in capsys.readouterr().err
    assert not Path("homework").exists()
