"""An image reads as it looks, however it is stored."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

import llk
from llk._screenshots.images import as_rgb

from synthetic import Look, deal, pattern

GRID = deal(random.Random(1), 4, 6, 6)
IMAGE = Look().screen(GRID)
GREY = IMAGE.convert("L")


def assert_looks_like(source, image, within=0):
    assert abs(np.array(as_rgb(source), int) - np.array(image.convert("RGB"))).mean() <= within


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif", "bmp", "tiff"])
def test_formats(tmp_path, suffix):
    IMAGE.save(path := tmp_path / f"图.{suffix}")
    seen = llk.read_screenshot(path, box=Look().box(GRID.shape), shape=GRID.shape)
    assert pattern(seen.board.to_array()) == pattern(GRID)


def test_modes(tmp_path):
    deep = Image.fromarray(np.array(GREY).astype(np.uint16) * 257)
    for stored, looks in ((GREY, GREY), (deep, GREY), (IMAGE.quantize(), IMAGE.quantize())):
        stored.save(tmp_path / "a.png")
        assert_looks_like(tmp_path / "a.png", looks)


def test_big_tiff_and_an_open_file():
    IMAGE.save(file := io.BytesIO(), "TIFF", big_tiff=True)
    file.seek(0)
    assert_looks_like(file, IMAGE)


def test_what_is_transparent_is_white_whatever_it_hides():
    hidden, looks = Image.new("RGBA", (4, 4), (10, 200, 30, 0)), Image.new("L", (4, 4), 255)
    hidden.putpixel((0, 0), (0, 0, 0, 255))
    looks.putpixel((0, 0), 0)
    for image in (hidden, hidden.convert("LA"), hidden.quantize(), np.array(hidden)):
        assert_looks_like(image, looks)


def test_an_image_with_no_opaque_pixel_has_no_alpha():
    padded = np.dstack([IMAGE, np.zeros(IMAGE.size[::-1], np.uint8)])
    for source in (padded, padded / 255, Image.fromarray(padded)):
        assert_looks_like(source, IMAGE)


@pytest.mark.parametrize(("colour_type", "channels"), [(0, 1), (2, 3)])
def test_a_deep_png_keeps_its_transparency(colour_type, channels):
    clear, solid = b"\x12\x34" * channels, b"\x80\x80" * channels
    chunks = [
        b"IHDR" + struct.pack(">2I5B", 2, 1, 16, colour_type, 0, 0, 0),
        b"tRNS" + clear,
        b"IDAT" + zlib.compress(b"\0" + clear + solid),
        b"IEND",
    ]
    data = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    assert_looks_like(io.BytesIO(data), Image.fromarray(np.uint8([[255, 128]])))


@pytest.mark.parametrize("white", [1, 255])
def test_floats_may_pass_black_and_white_a_little(white):
    array = np.array(IMAGE) / 255 * white
    array[0, :2] = [[1.02 * white], [-0.02 * white]]
    assert_looks_like(array, IMAGE, within=0.01)


def test_arrays():
    array = np.array(IMAGE)
    for source in (
        array,
        array / 255,
        array.astype(int),
        array * np.uint16(257),
        array[:, ::-1].copy()[:, ::-1],
    ):
        assert_looks_like(source, IMAGE)
    assert_looks_like(np.array(IMAGE.convert("RGBA")), IMAGE)


def test_exif_rotation(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    IMAGE.rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif, quality=95)
    assert_looks_like(tmp_path / "a.jpg", IMAGE, within=3)


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp"])
def test_odd_exif_data_does_not_spoil_good_pixels(tmp_path, suffix):
    def exif(*tags):
        entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
        return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)

    path, small = tmp_path / f"a.{suffix}", IMAGE.reduce(4)
    turned = (ExifTags.Base.Orientation, 3, 1, b"\6")
    resolution_as_text = (ExifTags.Base.XResolution, 2, 3, b"72")
    small.rotate(90, expand=True).save(path, exif=exif(turned, resolution_as_text), quality=95)
    assert_looks_like(path, small, within=8)
    for data in (b"Exif\0\0nonsense", b"Exif\0\0II*\0", exif(turned)[:20]):
        small.save(path, exif=data, quality=95)
        assert_looks_like(path, small, within=8)


def test_a_reading_keeps_its_own_copy():
    frame = IMAGE.copy()
    kept = as_rgb(frame)
    frame.paste("black", (0, 0, *frame.size))
    assert kept.tobytes() == IMAGE.tobytes()


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif", "bmp", "tiff"])
def test_a_file_that_is_cut_off(tmp_path, suffix):
    IMAGE.save(path := tmp_path / f"a.{suffix}")
    data = path.read_bytes()
    for size in (16, len(data) // 2):
        path.write_bytes(data[:size])
        with pytest.raises(llk.BoardError, match="damaged"):
            llk.read_screenshot(path)


def test_a_huge_image_is_refused_by_its_header(tmp_path):
    Image.new("1", (9000, 9000)).save(path := tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:100])
    for source in (path, np.broadcast_to(np.uint8(0), (9000, 9000, 3))):
        with pytest.raises(llk.BoardError, match="limit of 40,000,000 pixels"):
            llk.read_screenshot(source)


def test_what_is_no_image(tmp_path):
    with pytest.raises(FileNotFoundError):
        llk.read_screenshot(tmp_path / "missing.png")
    with pytest.raises(TypeError, match="not a list"):
        llk.read_screenshot([[1, 1]])
    for array in (
        np.zeros(5),
        np.zeros((3, 9, 9)),
        np.zeros((0, 9, 3)),
        np.full((9, 9, 3), np.nan),
    ):
        with pytest.raises(llk.BoardError, match="image"):
            llk.read_screenshot(array)
    (tmp_path / "board.png").write_text("BM BM GIF GIF\n")
    with pytest.raises(llk.BoardError, match=r"board\.png: this is a board file .* not an image"):
        llk.read_screenshot(tmp_path / "board.png")


def test_scipy_is_optional(python):
    program = (
        "import sys; sys.modules['scipy'] = None; import llk; assert 'PIL' not in sys.modules;"
        "llk.read_screenshot('a.png')"
    )
    assert "pip install '.[screenshots]'" in python("-c", program).stderr.splitlines()[-1]
