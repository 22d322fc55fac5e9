"""A picture as PNG."""

import functools
import io
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from .shapes import Picture, Point, Polyline, Rectangle, Shape, Text, Titled

Font = ImageFont.FreeTypeFont

SCALE = 4  # a shape is drawn so much larger and then reduced, which smooths its edges
OPAQUE = 255
COMPRESSION = 3  # of zlib, whose usual level would take longer than the drawing
# Pillow's own font has little but ASCII. These are the usual ones of Linux, Windows and macOS.
SYSTEM_FONTS = (
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc",
    "Symbola_hint.ttf", "segoeui.ttf", "msyh.ttc", "seguiemj.ttf", "Arial Unicode.ttf",
)  # fmt: skip
NO_CHARACTER = "\U0010ffff"


def as_png(picture: Picture) -> bytes:
    image = Image.new("RGB", (picture.width, picture.height), picture.paper)
    pen = ImageDraw.Draw(image, "RGBA")
    for shape in picture.shapes:
        _paint(pen, shape)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=COMPRESSION)
    return file.getvalue()


def _paint(pen: ImageDraw.ImageDraw, shape: Shape) -> None:
    match shape:
        case Titled(_, shapes):
            for part in shapes:
                _paint(pen, part)
        case Rectangle(centre, width, height, radius, fill, edge, thickness):
            if edge:  # half of it lies outside the box, as in SVG
                _box(width + thickness, height + thickness, radius).paint(pen, centre, edge)
                width, height, radius = width - thickness, height - thickness, radius - thickness
            _box(width, height, radius).paint(pen, centre, fill)
        case Text(at, text, size, colour, centred):
            _writing(text, size, "ms" if centred else "ls").paint(pen, at, colour)
        case Polyline(points, colour, thickness, opacity):
            pen.line(points, (*ImageColor.getrgb(colour), round(255 * opacity)), thickness)


class Stencil(NamedTuple):
    """A shape with smooth edges. Each is cut once, since a board repeats a few many times."""

    mask: Image.Image
    corner: Point  # of the mask, from the point that places the shape

    def paint(self, pen: ImageDraw.ImageDraw, at: Point, colour: str) -> None:
        pen.bitmap((at[0] + self.corner[0], at[1] + self.corner[1]), self.mask, colour)


@functools.lru_cache(maxsize=64)
def _box(width: int, height: int, radius: int) -> Stencil:
    x, y = width // 2 + 1, height // 2 + 1
    mask = Image.new("L", (2 * x * SCALE, 2 * y * SCALE))
    if width > 0 and height > 0:
        left, top = (2 * x - width) * SCALE // 2, (2 * y - height) * SCALE // 2
        corners = (left, top, left + width * SCALE - 1, top + height * SCALE - 1)
        ImageDraw.Draw(mask).rounded_rectangle(corners, max(radius, 0) * SCALE, OPAQUE)
    return Stencil(mask.reduce(SCALE), (-x, -y))


@functools.lru_cache(maxsize=2048)
def _writing(text: str, size: int, anchor: str) -> Stencil:
    text, font = _legible(text, size * SCALE)
    left, top, right, bottom = (int(side) // SCALE for side in font.getbbox(text, anchor=anchor))
    mask = Image.new("L", ((right - left + 1) * SCALE, (bottom - top + 1) * SCALE))
    ImageDraw.Draw(mask).text((-left * SCALE, -top * SCALE), text, OPAQUE, font, anchor)
    return Stencil(mask.reduce(SCALE), (left, top))


def _legible(text: str, size: int) -> tuple[str, Font]:
    """Find a font that has all of the text. If none has, the text is spelt in code points."""
    for name in (None, *SYSTEM_FONTS):
        if (font := _font(name, size)) and all(_has_glyph(font, c) for c in text):
            return text, font
    spelt = "".join(c if c.isascii() else f"{ord(c):04X}" for c in text)
    return _legible(spelt, max(min(size * 2 // 3, size * 2 * len(text) // len(spelt)), 1))


@functools.lru_cache(maxsize=256)
def _font(name: str | None, size: int) -> Font | None:
    try:
        font = ImageFont.truetype(name, size) if name else ImageFont.load_default(size)
    except OSError:
        return None
    assert isinstance(font, Font)
    return font


def _has_glyph(font: Font, character: str) -> bool:
    if character.isascii():
        return True
    return bytes(font.getmask(character)) != bytes(font.getmask(NO_CHARACTER))
