"""Atomic writes."""

import os
import subprocess
import sys
import time

import pytest

from llk._support import atomic

posix = pytest.mark.skipif(os.name != "posix", reason="needs owners, locks and /dev")
windows = pytest.mark.skipif(os.name != "nt", reason="elsewhere an open file can be replaced")
WRITER = "import os, sys; from llk._support.atomic import write_atomically as write\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "board.txt").write_bytes(b"old")
    return tmp_path / "board.txt"


def write_atomically(path, data):
    atomic.write_atomically(str(path), data)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_failed_write_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"board\.txt"):
        write_atomically(path, b"new")
    assert contents(path.parent) == {"board.txt": b"old"}


def test_a_read_only_file_is_refused(path):
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*board\.txt"):
        write_atomically(path, b"new")
    assert contents(path.parent) == {"board.txt": b"old"}


@posix
def test_the_mode_is_kept_and_a_link_is_written_through(path):
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    write_atomically(link, b"new")
    assert link.is_symlink() and path.read_bytes() == b"new" and path.stat().st_mode == 0o100640


@pytest.mark.skipif(os.name != "posix" or os.getuid() != 0, reason="only root gives files away")
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_is_kept(path, monkeypatch, may_give_away):
    def refuse(*arguments):
        raise PermissionError

    os.chown(path, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    write_atomically(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
    assert contents(path.parent) == {"board.txt": b"new"}


@posix
@pytest.mark.parametrize(("name", "mode"), [("/dev/stdout", "ab"), ("/dev/fd/1", "wb")])
def test_standard_output_is_written_where_it_stands(path, name, mode):
    program = WRITER + f"print(1); write({name!r}, b'2'); print(3)"
    with path.open(mode) as log:
        subprocess.run([sys.executable, "-c", program], stdout=log, check=True)
    assert path.read_bytes() == b"old" * (mode == "ab") + b"1\n23\n"


@posix
def test_a_later_write_clears_up_after_a_killed_one(path, python):
    python("-c", WRITER + "os.fsync = os._exit; write(sys.argv[1], b'lost')", path)
    assert sorted(contents(path.parent).values()) == [b"lost", b"old"]
    path.with_name(".llk-notes.tmp").touch()
    for file in path.parent.iterdir():
        os.utime(file, (0, 0))
    path.with_name(".llk-ba9876543210.tmp").write_bytes(b"being written")
    write_atomically(path.with_name("other"), b"new")
    assert sorted(contents(path.parent).values()) == [b"", b"being written", b"new", b"old"]


@windows
def test_a_reader_that_soon_closes_the_file_is_waited_for(path, monkeypatch):
    with path.open("rb") as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
        write_atomically(path, b"new")
        assert reader.closed
    assert contents(path.parent) == {"board.txt": b"new"}


@windows
def test_a_reader_that_keeps_the_file_open_is_named_as_the_cause(path):
    with path.open("rb"), pytest.raises(PermissionError, match=r"another program.*board\.txt"):
        write_atomically(path, b"new")
    assert contents(path.parent) == {"board.txt": b"old"}
