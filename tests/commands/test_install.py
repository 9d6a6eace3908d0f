"""The course works when installed from a wheel or a git URL, far from the checkout."""

import shutil
import subprocess
import sys
import urllib.request

import pytest
from uv import find_uv_bin

from tests.support.lab import server
from tests.support.oracle import ROOT

pytestmark = pytest.mark.install


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout, so that building leaves nothing behind in it."""
    ignored = shutil.ignore_patterns(
        ".*", "build", "*.egg-info", "regression-course", "uv.lock", "__pycache__"
    )
    return shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)


def wheel(source):
    run(find_uv_bin(), "build", "--quiet", cwd=source)  # by way of the source archive
    return str(next(source.glob("dist/*.whl")))


def git_url(source):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Course"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_installed_course(package, source, tmp_path):
    uv, programs = (
        find_uv_bin(),
        tmp_path / ".venv" / ("Scripts" if sys.platform == "win32" else "bin"),
    )
    run(uv, "venv", "--quiet", "--python", sys.executable, cwd=tmp_path)
    run(uv, "pip", "install", "--quiet", "--python", ".venv", package(source), cwd=tmp_path)
    source.rename(tmp_path / "gone")
    code = "import lecture_lib as ll; print(len(ll.datasets()), ll.explore.intervals().error)"
    assert run(programs / "python", "-c", code, cwd=tmp_path).split() == ["12", "None"]
    with server(tmp_path, programs / "lecture-lib") as info:
        address = f"{info['url']}api/contents/start_here.ipynb?token={info['token']}"
        with urllib.request.urlopen(address) as reply:
            assert b"Linear regression" in reply.read()
    expected = {path.relative_to(ROOT / "notebooks") for path in ROOT.glob("notebooks/*.*[bx]")}
    expected |= {
        path.relative_to(ROOT / "notebooks") for path in ROOT.glob("notebooks/homework/*.ipynb")
    }
    course = tmp_path / "course"
    assert {path.relative_to(course) for path in course.rglob("*.*[bx]")} == expected
