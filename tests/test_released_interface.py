"""A program written against a release keeps working: no name, keyword, flag or JSON key of one may go."""

import json
from pathlib import Path

import pytest
from public_interface import interface

RELEASES = sorted((Path(__file__).parent / "fixtures" / "released").glob("*.json"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_that_was_released_is_gone(release):
    released, today = json.loads(release.read_text()), interface()
    gone = {what: sorted(set(names) - set(today.get(what, ()))) for what, names in released.items()}
    assert len(released) > 50
    assert {what: names for what, names in gone.items() if names} == {}
