"""A picture as PNG."""

import functools
import io
import math

from PIL import Image, ImageColor, ImageDraw, ImageFont

from .shapes import Picture, Polyline, Rectangle, Shape, Text, Titled

Font = ImageFont.FreeTypeFont

MOST_PIXELS = 1 << 24  # for drawing large and reducing, which smooths the edges
# Pillow's own font has little but ASCII. These are the usual ones of Linux, Windows and macOS.
SYSTEM_FONTS = (
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc",
    "Symbola_hint.ttf", "segoeui.ttf", "msyh.ttc", "seguiemj.ttf", "Arial Unicode.ttf",
)  # fmt: skip
NO_CHARACTER = "\U0010ffff"


def as_png(picture: Picture) -> bytes:
    scale = min(max(math.isqrt(MOST_PIXELS // (picture.width * picture.height)), 1), 4)
    image = Image.new("RGB", (picture.width * scale, picture.height * scale), picture.paper)
    pen = ImageDraw.Draw(image, "RGBA")
    for shape in picture.shapes:
        _paint(pen, shape, scale)
    file = io.BytesIO()
    image.reduce(scale).save(file, "PNG")
    return file.getvalue()


def _paint(pen: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    match shape:
        case Titled(_, shapes):
            for part in shapes:
                _paint(pen, part, scale)
        case Rectangle((x, y), width, height, radius, fill, edge, thickness):
            # Half of an edge lies outside its box, as in SVG.
            overhang = thickness if edge else 0
            across, down = ((side + overhang) * scale for side in (width, height))
            left, top = x * scale - across // 2, y * scale - down // 2
            corners = (left, top, left + across - 1, top + down - 1)
            pen.rounded_rectangle(corners, radius * scale, fill, edge, thickness * scale)
        case Text((x, y), text, size, colour, centred):
            text, font = _legible(text, size * scale)
            pen.text((x * scale, y * scale), text, colour, font, "ms" if centred else "ls")
        case Polyline(points, colour, thickness, opacity):
            ink = (*ImageColor.getrgb(colour), round(255 * opacity))
            pen.line([(x * scale, y * scale) for x, y in points], ink, thickness * scale)


@functools.lru_cache(maxsize=2048)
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
