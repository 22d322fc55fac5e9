import os
import random
import signal
import subprocess
import sys
import zlib

import pytest
from hypothesis import HealthCheck, settings

# A shell starts background jobs with Ctrl-C ignored, and the tests that send it would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)

# TEST_SEED=7 runs every random test on other cases.
SEED = os.environ.get("TEST_SEED")
settings.register_profile(
    "llk",
    deadline=None,
    derandomize=not SEED,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("llk")


@pytest.fixture
def rng(request):
    return random.Random(zlib.crc32(f"{request.node.name} {SEED}".encode()))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real player's files."""
    monkeypatch.setenv("LLK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def python():
    """Runs a program in another interpreter. The timeout only turns a hang into a failure."""

    def run(*arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)

    return run
