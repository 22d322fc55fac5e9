"""Whatever the caller has, as the RGB picture that a viewer would show."""

import io
import os
import struct
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from .._support.errors import BoardError
from .._support.file_kinds import IMAGE_FORMATS, IMAGE_KINDS
from .._support.files import InputFile, opened

MOST_PIXELS = 40_000_000  # an 8K screen has 33 million
TOO_LARGE = f"the image is larger than the limit of {MOST_PIXELS:,} pixels"
WHITES = (1, 255, 65535)
OVERSHOOT = 0.5  # how far resampling or sharpening may pass black or white, as a share of white
DECODING_ERRORS = (OSError, SyntaxError, ValueError, TypeError, EOFError, struct.error)
UPRIGHT = {  # what undoes each EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def as_rgb(source: object) -> Image.Image:
    """The result is always a new image, so the caller may reuse a frame buffer."""
    if isinstance(source, np.ndarray):
        return _flattened(_from_array(source))
    if isinstance(source, Image.Image):
        return _flattened(_decoded(source))
    if isinstance(source, str | os.PathLike | InputFile) or hasattr(source, "read"):
        with opened(source) as file:  # type: ignore[arg-type]
            file.require("an image", *IMAGE_KINDS)
            return _flattened(_decoded(io.BytesIO(file.read())))
    raise TypeError(
        "image must be a path, an open file, a Pillow image or an array, "
        f"not a {type(source).__name__}"
    )


def _from_array(array: NDArray[Any]) -> Image.Image:
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise BoardError(f"an image array is (height, width, 3 or 4), not {array.shape}")
    _check_size(array.shape[0] * array.shape[1])
    if array.dtype.kind not in "uif":
        raise BoardError(f"an image array holds numbers, not {array.dtype}")
    return Image.fromarray(_eight_bits(array))


def _eight_bits(array: NDArray[Any]) -> NDArray[np.uint8]:
    """White is the first of the usual values that no pixel passes by much."""
    if array.dtype == np.uint8:
        return array
    colours = array[..., :3] if array.ndim == 3 else array  # a fourth byte may be only padding
    darkest, brightest = float(colours.min()), float(colours.max())
    for white in WHITES:
        if brightest <= (1 + OVERSHOOT) * white:
            if darkest >= -OVERSHOOT * white:
                levels = np.nan_to_num(array * np.float32(255 / white) + 0.5)
                return np.asarray(levels.clip(0, 255), np.uint8)
            break
    raise BoardError("an image's values run from 0 to 1, 255 or 65535")


def _check_size(pixels: int) -> None:
    if not pixels:
        raise BoardError("the image has no pixels")
    if pixels > MOST_PIXELS:
        raise BoardError(TOO_LARGE)


def _decoded(image: Image.Image | io.BytesIO) -> Image.Image:
    """The pixels are loaded and turned upright."""
    try:
        # Pillow warns of large images, which have a limit here, and of damaged metadata.
        with warnings.catch_warnings(action="ignore"):
            if isinstance(image, io.BytesIO):
                image = Image.open(image, formats=IMAGE_FORMATS)
            _check_size(image.width * image.height)
            image.load()
            return _upright(image)
    except BoardError:
        raise
    except Image.DecompressionBombError:
        raise BoardError(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise BoardError("the image is cut off or damaged") from None
    except DECODING_ERRORS as error:
        raise BoardError(f"the image is cut off or damaged: {error}") from None


def _upright(image: Image.Image) -> Image.Image:
    """`ImageOps.exif_transpose` would also rewrite the other tags, and it fails on odd ones."""
    try:
        turn = UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except DECODING_ERRORS:
        return image
    return image if turn is None else image.transpose(turn)


def _flattened(image: Image.Image) -> Image.Image:
    """What is transparent turns white."""
    image = _shallow(image)
    if not image.has_transparency_data:
        return image.convert("RGB")
    layers = image if image.mode == "RGBA" else image.convert("RGBA")
    opacity = layers.getchannel("A")
    clearest, densest = opacity.getextrema()
    # With no opaque pixel at all, the fourth byte is a screen grabber's padding.
    if clearest == 255 or densest != 255:
        return layers.convert("RGB")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(layers, mask=opacity)
    return flat


def _shallow(image: Image.Image) -> Image.Image:
    """The image gets eight bits a sample, and keeps the colour that stands for transparent."""
    clear = image.info.get("transparency")
    if image.mode.startswith(("I", "F")):  # which Pillow would clip, not scale
        values = np.asarray(image)
        image = Image.fromarray(_eight_bits(values))
        if clear is not None:
            image.putalpha(Image.fromarray(values != clear))
    elif image.mode == "RGB" and isinstance(clear, tuple) and max(clear) > 255:
        # Pillow keeps the high bytes of a 16-bit PNG's pixels, but all of this colour.
        image = image.copy()
        image.info["transparency"] = tuple(value >> 8 for value in clear)
    return image
