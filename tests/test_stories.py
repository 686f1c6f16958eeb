"""Each file in stories/ is a scenario, with what must come of it on lines that start `#>`."""

from pathlib import Path

import pytest

from tests.telling import told

STORIES = sorted((Path(__file__).parent / "stories").glob("*.scenario"))


@pytest.mark.parametrize("path", STORIES, ids=lambda path: path.stem)
def test_story(path):
    text = path.read_text()
    expected = [line.removeprefix("#> ") for line in text.splitlines() if line.startswith("#> ")]
    assert expected
    assert told(text) == expected
