# ruff: noqa: SLF001
"""What a command adds when its file is a screenshot."""

import argparse
import io
from collections.abc import Iterable, Sequence
from typing import Any

from .._board.board import Cell
from .._board.moves import Moves
from .._screenshots import Screenshot, read_screenshot
from .._support.file_kinds import FileKind
from .._support.files import InputFile, write_file
from .options import TEXT_FLAGS, CommandError, numbers, refuse, rules_of, say, size

MOST_DOUBTS_LISTED = 12
IMAGE_FLAGS = ("box", "shape", "wall_cell", "group_cells", "picture")


def add_arguments(parser: argparse.ArgumentParser, *, picture: bool = False) -> None:
    group = parser.add_argument_group("reading a screenshot")
    box, cell = "LEFT,TOP,RIGHT,BOTTOM", "ROW,COL"
    group.add_argument(
        "--box", type=numbers(box), metavar=box, help="pixels around the cells (default: found)"
    )
    group.add_argument("--shape", type=size, metavar="ROWSxCOLS", help="(default: found)")
    group.add_argument(
        "--wall-cell",
        type=numbers(cell),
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


def _cells(text: str) -> list[tuple[int, ...]]:
    cells = [numbers("ROW,COL")(cell) for cell in text.split("/")]
    if len(cells) < 2:
        raise argparse.ArgumentTypeError(f"expected two cells or more, as in 0,7/1,10: {text!r}")
    return cells


def refuse_flags(options: argparse.Namespace) -> None:
    refuse(options, IMAGE_FLAGS, "goes with a screenshot file")


def read(file: InputFile, options: argparse.Namespace) -> Screenshot:
    """Read the board in an image file, and warn of its doubtful cells."""
    instead = "does not go with a screenshot, which takes --wall-cell and --group-cells"
    refuse(options, TEXT_FLAGS, instead)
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


def json_fields(seen: Screenshot, moves: Moves) -> dict[str, Any]:
    return {"clicks": seen.clicks(moves).tolist(), "box": seen.box, "doubtful": seen.doubtful}


def write_picture(
    options: argparse.Namespace, seen: Screenshot, routes: Iterable[Sequence[Cell]]
) -> None:
    if options.picture is not None:
        data = io.BytesIO()
        seen._picture(routes).save(data, "PNG")
        write_file(options.picture, data.getvalue(), FileKind.PNG)
