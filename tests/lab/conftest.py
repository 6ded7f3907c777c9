import pytest

from puzzlelab.diagnosis import too_lax


@pytest.fixture
def small_changes():
    """Let the diagnosis of a lax program search for a small change that mends it."""


@pytest.fixture(autouse=True)
def no_search_for_small_changes(request, monkeypatch):
    """Spare a second for each wrong answer, unless a test asks for `small_changes`."""
    if "small_changes" not in request.fixturenames:
        monkeypatch.setattr(too_lax, "_WORK", -1)
