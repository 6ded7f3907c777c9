import pytest

from puzzlelab.diagnosis import too_lax


@pytest.fixture(autouse=True)
def small_changes(monkeypatch):
    """Skip the search for a small change, which takes a second for each wrong answer."""
    monkeypatch.setattr(too_lax, "_WORK", -1)
