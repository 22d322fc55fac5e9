# ruff: noqa: SLF001
"""What `llk solve` and `llk play` add when their file is a screenshot."""

import argparse
import io
import os
import re
from typing import Any

from .._board.moves import Moves
from .._screenshots import Screenshot, is_image, read_screenshot
from .._support.file_kinds import FileKind
from .._support.files import InputFile, opened, write_file
from .options import TEXT_FLAGS, CommandError, rules_of, say, size

MOST_DOUBTS_LISTED = 12
IMAGE_FLAGS = ("box", "shape", "wall_cell", "picture")


def add_arguments(parser: argparse.ArgumentParser, *, picture: bool = False) -> None:
    group = parser.add_argument_group("when FILE is a screenshot")
    box, cell = "LEFT,TOP,RIGHT,BOTTOM", "ROW,COL"
    group.add_argument(
        "--box", type=_numbers(box), metavar=box, help="pixels around the cells (default: found)"
    )
    group.add_argument("--shape", type=size, metavar="ROWSxCOLS", help="(default: found)")
    group.add_argument(
        "--wall-cell",
        type=_numbers(cell),
        action="append",
        metavar=cell,
        help="from 0; cells that look like this one are walls; repeatable",
    )
    if picture:
        group.add_argument(
            "--picture", metavar="OUT.png", help="draw what was read, and the first moves"
        )


def _numbers(form: str) -> Any:
    def numbers(text: str) -> list[int]:
        parts = text.split(",")
        if len(parts) == len(form.split(",")) and all(
            re.fullmatch(r" *-?\d{1,9}", p) for p in parts
        ):
            return [int(part) for part in parts]
        raise argparse.ArgumentTypeError(f"expected {form} in whole numbers, not {text!r}")

    return numbers


def read(options: argparse.Namespace, file: InputFile | None = None) -> Screenshot | None:
    """The result is None unless the file is an image."""
    if file is not None:
        return read_image(options, file)
    if options.file in (None, "-") or not is_image(options.file):
        if options.file not in (None, "-"):
            os.stat(options.file)  # a missing file matters more than its flags
        refuse_image_flags(options)
        return None
    out = getattr(options, "picture", None)
    if out and os.path.exists(out) and os.path.samefile(out, options.file):
        raise CommandError(f"--picture would overwrite the screenshot in {options.file}")
    with opened(options.file) as image:
        return read_image(options, image)


def read_image(options: argparse.Namespace, file: InputFile) -> Screenshot:
    """Read the board in an image file, and warn of its doubtful cells."""
    _refuse(options, TEXT_FLAGS, "does not go with a screenshot, which takes --wall-cell")
    try:
        seen = read_screenshot(
            file,
            box=options.box,
            shape=options.shape,
            walls=options.wall_cell or (),
            rules=rules_of(options),
        )
    except ImportError as error:
        raise CommandError(str(error)) from None
    if seen.doubtful:
        cells = " ".join(map(str, seen.doubtful[:MOST_DOUBTS_LISTED]))
        if len(seen.doubtful) > MOST_DOUBTS_LISTED:
            cells += f" and {len(seen.doubtful) - MOST_DOUBTS_LISTED} more"
        say(f"warning: doubtful cells, which may be misread: {cells}")
    return seen


def refuse_image_flags(options: argparse.Namespace) -> None:
    _refuse(options, IMAGE_FLAGS, "goes with a screenshot file")


def _refuse(options: argparse.Namespace, names: tuple[str, ...], why: str) -> None:
    for name in names:
        if getattr(options, name, None):
            raise CommandError(f"--{name.replace('_', '-')} {why}")


def json_fields(seen: Screenshot, moves: Moves) -> dict[str, Any]:
    return {"clicks": seen.clicks(moves).tolist(), "box": seen.box, "doubtful": seen.doubtful}


def write_picture(options: argparse.Namespace, seen: Screenshot, routes: Any) -> None:
    if options.picture is not None:
        data = io.BytesIO()
        seen._picture(routes).save(data, "PNG")
        write_file(options.picture, data.getvalue(), FileKind.PNG)
