"""What the cells that were found mean: which are a border, truth values, or one label twice."""

from collections import defaultdict
from dataclasses import replace

from .._board.board import Board
from .._support.errors import BoardError
from . import doubts
from .labelling import to_board
from .margins import keeping_every_row
from .options import Note, Options, argument
from .table import Table
from .texts import Found, Source
from .tokens import Marks, Token, read_word

# A spreadsheet writes truth values in its user's language.
TRUTH_VALUES = {
    **dict.fromkeys(["true", "wahr", "vrai", "verdadero"], "1"),
    **dict.fromkeys(["false", "falsch", "faux", "falso"], "0"),
}


def board_of(found: Found, options: Options, note: Note) -> Board:
    """Label the cells, unless a label is in doubt."""
    marks, border = options.marks, options.border
    keep = keeping_every_row(found.table, found.separator)
    check_border(found.table.codes.shape, border)
    table = found.table.cropped(border, border, border, border)
    if not found.is_list and _is_mask(table, found.source, options, keep):
        table = _with_truth_as_numbers(table)
    if found.source is Source.FOREIGN:
        doubts.check_foreign(table, marks, keep, is_list=found.is_list)
    elif found.source is Source.SAVED and not (found.is_list or table.has_dot):
        doubts.check_saved(table, marks, keep)
    if found.source is not Source.STATED:
        table = _with_one_spelling(table, _accidental_lookalikes(table, found, marks, keep), note)
    return to_board(table, marks, is_list=found.is_list)


def check_border(shape: tuple[int, ...], border: int) -> None:
    if border and min(shape) <= 2 * border:
        size = "x".join(map(str, shape))
        raise BoardError(f"{argument('border', border)} leaves nothing of a {size} board")


def _is_mask(table: Table, source: Source, options: Options, keep: str) -> bool:
    """Whether the tiles are all truth values, some of them false, and are meant as such."""
    tiles = [token for token in table.counts if options.marks.is_tile(token)]
    values = [TRUTH_VALUES.get(token.text.lower()) for token in tiles]
    if "0" not in values or None in values or options.marks.empty is not None:
        return False
    if source is not Source.FOREIGN and table.has_dot:
        return False
    if options.is_mask or source is Source.FOREIGN:
        return True
    if source is Source.STATED:
        return False
    false = tiles[values.index("0")]
    raise BoardError(
        f"line {table.line_of(false)}: {false.text!r} may mark a hole in a mask: if so, pass "
        f"{argument('empty', false.text)}; if it is a tile, pass {keep}"
    )


def _with_truth_as_numbers(table: Table) -> Table:
    tokens = [read_word(TRUTH_VALUES.get(token.text.lower(), token.text)) for token in table.tokens]
    return replace(table, tokens=tokens)


def _accidental_lookalikes(
    table: Table, found: Found, marks: Marks, keep: str
) -> list[list[Token]]:
    """Return the sets of tiles that are one label, with an accent or emoji encoded in two ways."""
    spellings = defaultdict(list)
    for token in table.counts:
        if marks.is_tile(token) and not token.is_number:
            spellings[token.value].append(token)
    alike = [tokens for tokens in spellings.values() if len(tokens) > 1]
    if found.source is Source.FOREIGN and not found.is_list:
        return alike
    # A program may have meant them as two labels, if each of them pairs up.
    odd = [tokens for tokens in alike if any(table.counts[token] % 2 for token in tokens)]
    if len(odd) < len(alike) and not (found.is_list or table.has_dot):
        token = next(tokens for tokens in alike if tokens not in odd)[1]
        raise BoardError(
            f"line {table.line_of(token)}: {token.text!r:.60} has two spellings that look alike: "
            f"write them in one way, or pass {keep} if they are two labels"
        )
    return odd


def _with_one_spelling(table: Table, alike: list[list[Token]], note: Note) -> Table:
    if not alike:
        return table
    first, second = alike[0][:2]
    note(f"line {table.line_of(second)}: {first.text!r:.60} has two spellings, which are one label")
    spelling = {token: tokens[0] for tokens in alike for token in tokens}
    return replace(table, tokens=[spelling.get(token, token) for token in table.tokens])
