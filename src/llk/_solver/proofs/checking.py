"""`verify`: lemmas for a board without gravity, and a diagram for a board with it."""

from collections.abc import Mapping

from ..._board.board import Board, checked_board
from ..._board.inside import snapshot
from ..._board.rules import Rules
from .closure import fault_in_diagram
from .propagation import Propagation
from .reading import Lemma, check_format, read_diagram, read_lemmas, read_part
from .relaxed import RelaxedGame
from .scope import checked_gravity
from .tiles import Tiles, part_around


def verify(board: Board, proof: Mapping[str, object]) -> bool:
    """Whether the proof shows that the board cannot be cleared."""
    return first_fault(board, proof) is None


def first_fault(board: Board, proof: object) -> str | None:
    """Why the proof fails for this board, or None if it holds."""
    letters = checked_gravity(checked_board(board))
    fields, cells = check_format(proof), snapshot(board).cells
    is_a_part = "part" in fields and letters is not None
    tiles = Tiles(part_around(cells, read_part(fields["part"])) if is_a_part else cells[1:-1, 1:-1])
    diagram = read_diagram(fields["diagram"]) if "diagram" in fields else None
    lemmas = read_lemmas(fields.get("lemmas")) if diagram is None else []
    if any(count % 2 for count in tiles.counts.values()):
        return None
    if letters is None and diagram is None:
        return _fault_in_lemmas(lemmas, tiles, board.rules)
    if letters is None:
        return "it is for a board with gravity"
    if diagram is None:
        return "it is for a board without gravity"
    return fault_in_diagram(diagram, tiles.kinds, letters, board.rules, is_a_part)


def _fault_in_lemmas(lemmas: list[Lemma], tiles: Tiles, rules: Rules) -> str | None:
    """Check each in turn, up to the one without conditions."""
    if all(lemmas):
        return "it lacks the last lemma, which has no conditions"
    propagation, game, proved = Propagation(tiles), RelaxedGame(tiles, rules), set()
    for number, lemma in enumerate(lemmas):
        if lemma in proved:
            continue
        facts = propagation.assume(lemma)
        if facts is not None and not game.leaves_a_tile(facts):
            return f"lemma {number} does not hold"
        if not lemma:
            break
        propagation.learn(lemma)
        proved.add(lemma)
    return None
