import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("PUZZLE_CORPUS"):
        pytest.skip("PUZZLE_CORPUS is not set; the published puzzles are no part of the project")
    return Path(os.environ["PUZZLE_CORPUS"]).resolve()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def fake_clasp(write):
    """A solver that fails: a shell script with this body."""
    if os.name != "posix":
        pytest.skip("the fake solver is a shell script")

    def fake_clasp(body):
        path = write("fake clasp", f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    return fake_clasp
