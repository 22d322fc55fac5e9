"""From bytes to text."""

import pytest
from spelling import lines

import llk

WESTERN, CHINESE = ["café", "thé", "crème", "Äpfel"], list("东南西北中发白一二三万条筒")


@pytest.mark.parametrize(
    ("encoding", "labels", "separator", "note"),
    [
        ("cp1252", WESTERN, ";", "Windows-1252"),
        ("gbk", CHINESE, ",", "GBK"),
        ("gbk", CHINESE[:3], "", "GBK"),
        ("gbk", range(1, 30), "，", "GBK"),
        *((name, CHINESE + WESTERN, "\t", "") for name in ("utf-8", "utf-16", "utf-32")),
    ],
)
def test_boards_of_any_size(load, notes, rng, encoding, labels, separator, note):
    for rows, cols in [(2, 4), (4, 6), (8, 18), (30, 30)]:
        row = rng.choices(labels, k=cols)
        grid = [rng.sample(row, cols) for _ in range(rows)]
        assert load(lines(separator, "\r\n", grid).encode(encoding)) == grid
        assert note in notes() and ("--encoding" in notes()) == bool(note)


def test_the_first_accent_may_come_late(load):
    grid = [["a"] * 500] * 250 + [["é"] * 500]
    assert load(lines(" ", grid=grid)) == grid


def test_a_named_encoding(load, notes):
    assert load("да нет\nнет да\n".encode("koi8-r"), encoding="koi8-r")[0] == ["да", "нет"]
    assert notes() == ""


@pytest.mark.parametrize(
    ("encoding", "why"),
    [("ascii", "not text in ascii"), ("nonsense", "not the name"), ("zlib", "not the name")],
)
def test_a_wrong_encoding(load, encoding, why):
    with pytest.raises(llk.BoardError, match=why):
        load("é é\n", encoding=encoding)


@pytest.mark.parametrize("first", ["BMW", "MZ", "OTTO", "ID3"])
def test_a_first_label_like_a_signature(load, first):
    assert load(f"{first} é\né {first}\n") == [[first, "é"], ["é", first]]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "big5", "shift_jis", "koi8-r"])
def test_what_cannot_be_detected_is_never_misread_silently(load, notes, encoding):
    labels = ["да", "нет"] if encoding == "koi8-r" else ["一", "中"]
    try:
        load(lines(" ", grid=[labels, labels[::-1]]).encode(encoding))
        said = notes()
    except llk.BoardError as error:
        said = str(error)
    assert "--encoding" in said


@pytest.mark.parametrize("nuls", ["\0", "\0\0"])
def test_stray_nuls_are_skipped_or_named(load, nuls):
    text = "café,dog\ndog,café\n"
    for place in range(len(text)):
        try:
            assert load(text[:place] + nuls + text[place:]) == [["café", "dog"], ["dog", "café"]]
        except llk.BoardError as error:
            assert "--encoding" in str(error)


def test_a_few_characters_of_gbk(load):
    assert load("牛 猫 猪 兔\n兔 猪 猫 牛\n".encode("gbk"))[0] == ["牛", "猫", "猪", "兔"]


def test_bytes_that_fit_no_encoding(load, caplog):
    with pytest.raises(llk.BoardError, match="--encoding"):
        load(b"\x81 \x8d\n\x8d \x81\n")
    with pytest.raises(llk.BoardError, match="no board"):
        load(b"\xef\xbb\xbf")
    assert not caplog.records


def test_a_named_encoding_opens_what_looks_like_binary_data(load):
    grid = [["丁", "七"], ["七", "丁"]]  # whose bytes in UTF-16 are control characters
    assert load(lines(" ", grid=grid).encode("utf-16-le"), encoding="utf-16-le") == grid
