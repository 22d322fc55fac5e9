import pytest

import llk

from boards import grid_of


@pytest.fixture
def load(tmp_path):
    """The grid that a file with this content loads as."""

    def load(content, name="board.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return grid_of(llk.load(tmp_path / name, **options))

    return load


@pytest.fixture
def notes(caplog):
    """Return all that the logger "llk" has said, a note to a line."""
    return lambda: "\n".join(r.getMessage() for r in caplog.records if r.name == "llk")
