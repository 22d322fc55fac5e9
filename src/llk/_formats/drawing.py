"""`draw`: a board, or a contact sheet of many, as a picture file."""

from collections.abc import Iterable

from .._board.board import Board, checked_board
from .._board.describing import unusual_rules
from .._board.inside import push_all, snapshot
from .._board.moves import MovesLike, as_moves
from .._board.picture import diagram_of, picture
from .._pictures.shapes import Picture
from .._pictures.sheet import lay_out_sheet
from .._pictures.svg import as_svg
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import FilePath, check_writable, extension_of, name_of, write_file
from .._support.text import printable

PICTURE_KINDS = {".svg": FileKind.SVG, ".png": FileKind.PNG}
MOST_ON_A_SHEET = 500  # boards
MOST_CELLS_ON_A_SHEET = 500_000


def draw(board: Board | Iterable[Board], path: FilePath, moves: MovesLike | None = None) -> None:
    """Write a picture of the board, as .svg or .png, with the moves numbered if any are given.

    A list of boards gives a contact sheet, with each one's number, size and rules.
    """
    kind = PICTURE_KINDS.get(extension_of(path))
    if kind is None:
        raise BoardError(f"{printable(name_of(path))}: a picture's name must end in .svg or .png")
    check_writable(path, kind)
    if isinstance(board, Board) or not isinstance(board, Iterable):
        drawn = _board_picture(snapshot(checked_board(board)), moves)
    elif moves is None:
        drawn = _contact_sheet(board)
    else:
        raise ValueError("moves go with one board, and not with a list of boards")
    if kind is FileKind.SVG:
        data = as_svg(drawn).encode()
    else:
        from .._pictures.png import as_png  # which loads Pillow

        data = as_png(drawn)
    write_file(path, data, kind)


def _board_picture(board: Board, moves: MovesLike | None) -> Picture:
    if moves is None:
        return picture(board)
    checked = as_moves(moves, board.remaining)
    push_all(board.copy(), checked)  # for the error that names an illegal one
    return picture(board, checked)


def _contact_sheet(boards: Iterable[Board]) -> Picture:
    entries, cells = [], 0
    for number, board in enumerate(map(checked_board, boards), 1):
        rules = unusual_rules(board.rules, board.groups) or "standard rules"
        diagram = diagram_of(board)
        caption = f"{rules}; {diagram.caption}" if diagram.caption else rules
        heading = "Level {}: {}x{}".format(number, *board.shape)
        entries.append((heading, diagram._replace(caption=caption)))
        cells += diagram.shape[0] * diagram.shape[1]
        if number > MOST_ON_A_SHEET or cells > MOST_CELLS_ON_A_SHEET:
            raise BoardError(
                f"a sheet shows at most {MOST_ON_A_SHEET} boards and {MOST_CELLS_ON_A_SHEET:,} "
                f"cells, which board {number} passes: draw fewer at a time"
            )
    if not entries:
        raise BoardError("there are no boards to draw")
    return lay_out_sheet(entries)
