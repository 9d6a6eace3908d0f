import os

import pytest

from tests.support.lab import CHROMIUM, open_lab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        reason = "no browser: install Chromium, or set CHROMIUM to the path of Chrome"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with open_lab(tmp_path_factory.mktemp("lab")) as opened:
        yield opened
