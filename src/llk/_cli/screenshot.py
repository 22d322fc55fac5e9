# ruff: noqa: SLF001
"""What `llk solve` and `llk play` add when their file is a screenshot."""

import argparse
import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .._board.board import Cell
from .._board.moves import Moves
from .._screenshots import Screenshot, read_screenshot
from .._support.file_kinds import IMAGE_KINDS, FileKind
from .._support.files import InputFile, opened, write_file
from .options import TEXT_FLAGS, CommandError, rules_of, say, size

MOST_DOUBTS_LISTED = 12
IMAGE_FLAGS = ("box", "shape", "wall_cell", "group_cells", "picture")


def add_arguments(parser: argparse.ArgumentParser, *, picture: bool = False) -> None:
    group = parser.add_argument_group("reading a screenshot")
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
    group.add_argument(
        "--group-cells",
        type=_cells,
        action="append",
        metavar=f"{cell}/{cell}...",
        help="the faces in these cells link with each other; repeatable",
    )
    if picture:
        group.add_argument(
            "--picture", metavar="OUT.png", help="draw what was read, and the first moves"
        )


def _numbers(form: str) -> Callable[[str], list[int]]:
    def numbers(text: str) -> list[int]:
        parts = text.split(",")
        if len(parts) == len(form.split(",")) and all(
            re.fullmatch(r" *-?\d{1,9}", p) for p in parts
        ):
            return [int(part) for part in parts]
        raise argparse.ArgumentTypeError(f"expected {form} in whole numbers, not {text!r}")

    return numbers


def _cells(text: str) -> list[list[int]]:
    cells = [_numbers("ROW,COL")(cell) for cell in text.split("/")]
    if len(cells) < 2:
        raise argparse.ArgumentTypeError(f"expected two cells or more, as in 0,7/1,10: {text!r}")
    return cells


def read(options: argparse.Namespace) -> Screenshot | None:
    """The result is None unless the file is an image."""
    if options.file not in (None, "-"):
        os.stat(options.file)  # a missing file matters more than its flags
        if os.path.isfile(options.file):  # a pipe can be read only once
            with opened(options.file) as file:
                if file.kind in IMAGE_KINDS:
                    return _read_image(options, file)
    _refuse(options, IMAGE_FLAGS, "goes with a screenshot file")
    return None


def _read_image(options: argparse.Namespace, file: InputFile) -> Screenshot:
    """Read the board in an image file, and warn of its doubtful cells."""
    out = getattr(options, "picture", None)
    if out and os.path.exists(out) and os.path.samefile(out, options.file):
        raise CommandError(f"--picture would overwrite the screenshot in {options.file}")
    instead = "does not go with a screenshot, which takes --wall-cell and --group-cells"
    _refuse(options, TEXT_FLAGS, instead)
    from .._screenshots.images import as_rgb  # it loads Pillow

    try:
        seen = read_screenshot(
            as_rgb(file),
            box=options.box,
            shape=options.shape,
            walls=options.wall_cell or (),
            groups=options.group_cells or (),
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


def _refuse(options: argparse.Namespace, names: tuple[str, ...], why: str) -> None:
    for name in names:
        if getattr(options, name, None) is not None:
            raise CommandError(f"--{name.replace('_', '-')} {why}")


def json_fields(seen: Screenshot, moves: Moves) -> dict[str, Any]:
    return {"clicks": seen.clicks(moves).tolist(), "box": seen.box, "doubtful": seen.doubtful}


def write_picture(
    options: argparse.Namespace, seen: Screenshot, routes: Iterable[Sequence[Cell]]
) -> None:
    if options.picture is not None:
        data = io.BytesIO()
        seen._picture(routes).save(data, "PNG")
        write_file(options.picture, data.getvalue(), FileKind.PNG)
