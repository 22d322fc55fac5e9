"""This goes when its last callers ask `opened` for the file's kind."""

import os

from .._support.file_kinds import IMAGE_KINDS
from .._support.files import FilePath, opened


def is_image(path: FilePath) -> bool:
    if not os.path.isfile(path):
        return False
    with opened(path) as file:
        return file.kind in IMAGE_KINDS
