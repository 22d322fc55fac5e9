"""What a file is, how it is opened, and the rule for every writer."""

import io
import json
import os
import pickle
import re
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from llk import BoardError
from llk._support.file_kinds import IMAGE_FORMATS, NEWEST_VERSIONS, FileKind, kind_of
from llk._support.files import CHUNK_BYTES, opened, write_file

SAMPLES = Path(__file__).parents[1] / "samples"
PACK = b'{"format": "llk-levels", "version": 1, "levels": []}'


def image_in(name):
    Image.new("RGB", (4, 4)).save(file := io.BytesIO(), name)
    return file.getvalue()


EXAMPLES = {
    FileKind.EMPTY: [b""],
    FileKind.TEXT: [
        b"1 2\n2 1\n",
        b"<a> <b>\n<b> <a>\n",
        b"# {} #\n",
        "牛 猫".encode("gbk"),
        "丁 七".encode("utf-16"),
        "1 1".encode("utf-16-le"),
        b"\x1b[31m1\x1b[0m 1",
        json.dumps([['{"format": "llk-game"}'] * 2]).encode(),
        b'# {"format": "llk-board", "version": 2}\n1 1\n',
        b'{"deep": ' + b"[" * 100_000,
    ],
    FileKind.NPY: [(SAMPLES / "board-v1.npy").read_bytes()],
    FileKind.GAME: [(SAMPLES / f"game-v{version}.json").read_bytes() for version in (1, 2)],
    FileKind.PACK: [
        PACK,
        PACK[:30],
        PACK.decode().encode("utf-16"),
        b'\xef\xbb\xbf {\n "levels": [{"grid": [[1, 1]]}],\n "format": "llk-levels"}',
    ],
    FileKind.TIMES: [(SAMPLES / "times-v1.json").read_bytes()],
    FileKind.PROOF: [(SAMPLES / "proof-v1.json").read_bytes()],
    FileKind.SOLUTION: [b'{"status": "solved", "moves": []}'],
    FileKind.SURVEY_LOG: [(SAMPLES / "survey-v1.csv").read_bytes()],
    FileKind.NEWER: [b'{"format": "llk-replay", "version": 1}'],
    FileKind.SVG: [b'<svg xmlns="x"/>', b'<?xml version="1.0"?>\n<!-- a -->\n<svg\n width="1">'],
    FileKind.PNG: [image_in("PNG")],
    FileKind.OTHER_IMAGE: [image_in(name) for name in IMAGE_FORMATS[1:]],
    FileKind.MARKUP: [b"<!DOCTYPE html><html><svg></svg>", b"<table><tr><td>1</td></tr></table>"],
    FileKind.DOCUMENT: [b"%PDF-1.7\n"],
    FileKind.WORKBOOK: [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"],
    FileKind.BINARY: [pickle.dumps([[1, 1]]), bytes(8)],
}
WRITTEN = [FileKind[name] for name in ("TEXT", "NPY", "GAME", "PACK", "PROOF", "SVG", "PNG")]


@pytest.mark.parametrize("kind", FileKind)
def test_each_kind_is_known_by_its_content(kind):
    assert [kind_of(data) for data in EXAMPLES[kind]] == [kind] * len(EXAMPLES[kind])


@pytest.mark.parametrize("written", WRITTEN)
def test_a_writer_replaces_only_its_own_kind(written, tmp_path):
    path = tmp_path / "file"
    for found, (old, *_) in EXAMPLES.items():
        path.write_bytes(old)
        if found in (written, FileKind.EMPTY):
            write_file(path, b"new", written)
            assert path.read_bytes() == b"new"
        else:
            with pytest.raises(BoardError, match=f"file: this is {found.value}"):
                write_file(path, b"new", written)
            assert path.read_bytes() == old


VERSIONED = [
    path for path in sorted(SAMPLES.glob("*-v*")) if re.search(rb"llk-[a-z]+", path.read_bytes())
    and path.suffix != ".pickle"
]  # fmt: skip
STARTS = [b"", b"// my levels\n", b"# mine\n\n", b"<<<<<<< HEAD\n", b"<!-- a -->\n", b"/* a */ "]


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("sample", VERSIONED, ids=lambda path: path.name)
def test_whatever_comes_first_a_file_is_safe_from_other_writers(sample, start, tmp_path):
    kind, path = kind_of(sample.read_bytes()), tmp_path / "file"
    path.write_bytes(old := start + sample.read_bytes())
    for other in set(WRITTEN) - {kind}:
        with pytest.raises(BoardError, match="will not be overwritten"):
            write_file(path, b"new", other)
    assert path.read_bytes() == old


@pytest.mark.parametrize("start", STARTS[:4])
@pytest.mark.parametrize("sample", VERSIONED, ids=lambda path: path.name)
def test_no_writer_replaces_a_newer_version_of_its_own_kind(sample, start, tmp_path):
    old, path = sample.read_bytes(), tmp_path / "file"
    kind = kind_of(old)
    version = rb"\g<1>%d" % (NEWEST_VERSIONS[kind] + 1)
    path.write_bytes(newer := start + re.sub(rb'(llk-board |"version": ?)\d', version, old))
    with pytest.raises(BoardError, match=r"newer llk.*will not be overwritten"):
        write_file(path, b"new", kind)
    assert path.read_bytes() == newer
    path.write_bytes(old)
    write_file(path, b"new", kind)
    assert path.read_bytes() == b"new"


def test_a_long_pack_that_names_its_format_last_is_still_one(tmp_path):
    fields = {"levels": ["x" * CHUNK_BYTES], "format": "llk-levels", "version": 1}
    (path := tmp_path / "pack.json").write_text(json.dumps(fields))
    with pytest.raises(BoardError, match="this is a level pack"):
        write_file(path, b"1 1", FileKind.TEXT)
    with opened(path) as file:
        assert file.read_document(FileKind.PACK) == fields


@pytest.mark.parametrize(
    ("kind", "taken", "refused"),
    [
        (FileKind.TEXT, ["a", "a.txt", "a.CSV", "a.lvl"], ["a.PNG", "a.xlsx", "a.npz", "a.py"]),
        (FileKind.PROOF, ["a.json", "a.txt", "a.proof"], ["a.csv", "a.svg", "a.npy"]),
        (FileKind.SVG, ["a", "a.svg"], ["a.png", "a.txt", "a.json", "a.pdf"]),
    ],
)
def test_a_writer_refuses_the_extension_of_another_format(kind, taken, refused, tmp_path):
    for name in taken:
        write_file(tmp_path / name, b"new", kind)
    for name in refused:
        with pytest.raises(BoardError, match=f"{name}: the extension"):
            write_file(tmp_path / name, b"new", kind)
    assert sorted(os.listdir(tmp_path)) == sorted(taken)


def test_a_device_takes_any_kind():
    for kind in WRITTEN:
        assert write_file(os.devnull, b"new", kind) is None


@pytest.mark.parametrize("mode", ["w+", "w+b"])
def test_open_files_are_written_and_read_where_they_stand(mode):
    data = "牛 牛\n".encode() * (CHUNK_BYTES // 3)
    options = {} if "b" in mode else {"encoding": "utf-8"}
    with tempfile.NamedTemporaryFile(mode, **options) as stream:
        write_file(stream, b"before\n", FileKind.TEXT)
        start = stream.tell()
        write_file(stream, data, FileKind.TEXT)
        stream.seek(start)
        with opened(stream) as file:
            assert file.read() == data and file.encoding == options.get("encoding")
        assert not stream.closed


def test_a_stream_that_moves_a_byte_at_a_time_loses_nothing():
    class Trickle(io.RawIOBase):
        def read(self, size):
            return store.read(min(size, 1))

        def write(self, data):
            return store.write(data[:1])

    store = io.BytesIO()
    write_file(Trickle(), PACK, FileKind.PACK)
    store.seek(0)
    with opened(Trickle()) as file:
        assert (file.kind, file.read()) == (FileKind.PACK, PACK)


def test_a_refusal_names_the_file_once_and_as_text():
    expected = r"^a\\x1b\[2J: this is a level pack, and not a board: open it"
    with (
        pytest.raises(BoardError, match=expected),
        opened(io.BytesIO(PACK), "a\x1b[2J") as file,
        opened(file) as same,
    ):
        same.require("a board", FileKind.TEXT)


def test_a_file_past_the_limit_is_refused():
    with (
        pytest.raises(BoardError, match="limit of 1 MiB"),
        opened(io.BytesIO(b"1" * 2**21)) as file,
    ):
        file.read(1 << 20)


def test_what_is_neither_a_path_nor_a_file_is_refused():
    with pytest.raises(TypeError, match="a path or an open file"), opened(0):
        pass
    with pytest.raises(TypeError, match="a path or an open file"):
        write_file(1, b"", FileKind.TEXT)
