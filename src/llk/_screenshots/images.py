"""Whatever the caller has, as the RGB picture that a viewer would show."""

import os
import warnings
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from .._support.errors import BoardError
from .signatures import SIGNATURES

FORMATS = tuple(SIGNATURES)
MOST_PIXELS = 40_000_000  # an 8K screen has 33 million
TOO_LARGE = f"the image is larger than the limit of {MOST_PIXELS:,} pixels"


def as_rgb(source: Any) -> Image.Image:
    """Always a new image, so the caller may reuse a frame buffer."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _decoded(file)
    if isinstance(source, np.ndarray):
        return _decoded(_from_array(source))
    if isinstance(source, Image.Image):
        return _decoded(source)
    raise TypeError(
        f"image must be a path, a Pillow image or an array, not a {type(source).__name__}"
    )


def _from_array(array: np.ndarray[Any, Any]) -> Image.Image:
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)):
        raise BoardError(f"an image array is (height, width, 3 or 4), not {array.shape}")
    _check_size(*array.shape[:2])
    if array.dtype.kind not in "uif":
        raise BoardError(f"an image array holds numbers, not {array.dtype}")
    return Image.fromarray(_eight_bits(array))


def _eight_bits(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """White is the first of the usual values that no pixel passes."""
    if array.dtype == np.uint8:
        return array
    if not (array.min() >= 0 and (brightest := array.max()) <= 65535):
        raise BoardError("an image's values run from 0 to 1, 255 or 65535")
    white = next(value for value in (1, 255, 65535) if brightest <= value)
    return np.asarray(array * np.float32(255 / white) + 0.5, np.uint8)


def _check_size(*sides: int) -> None:
    if not all(sides):
        raise BoardError("the image has no pixels")
    if sides[0] * sides[1] > MOST_PIXELS:
        raise BoardError(TOO_LARGE)


def _decoded(source: Any) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = source if isinstance(source, Image.Image) else Image.open(source, "r", FORMATS)
        _check_size(*image.size)
        image = ImageOps.exif_transpose(image)
    except BoardError:
        raise
    except Image.DecompressionBombError:
        raise BoardError(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise BoardError(f"it is damaged, or not an image in {', '.join(FORMATS)}") from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's decoders raise all three
        raise BoardError(f"the image is cut off or damaged: {error}") from None
    if image.mode.startswith(("I", "F")):  # which Pillow would clip, not scale
        image = Image.fromarray(_eight_bits(np.asarray(image)))
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
