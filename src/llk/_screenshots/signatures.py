"""Which files are images, without loading Pillow to ask."""

import os
import re

from .._support.files import FilePath

SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
}


def is_image(path: FilePath) -> bool:
    """False for a pipe, whose first bytes could not be put back."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return bool(re.match(b"|".join(SIGNATURES.values()), file.read(12), re.DOTALL))
