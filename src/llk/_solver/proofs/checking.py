"""`verify`: each lemma in turn, up to the one without conditions."""

from collections.abc import Mapping

from ..._board.board import Board, checked_board
from ..._board.inside import snapshot
from .propagation import Propagation
from .reading import read_lemmas
from .relaxed import RelaxedGame
from .scope import check_rules
from .tiles import Tiles


def verify(board: Board, proof: Mapping[str, object]) -> bool:
    """Whether the proof shows that the board, which has no gravity, cannot be cleared."""
    return first_fault(board, proof) is None


def first_fault(board: Board, proof: object) -> str | None:
    """Why the proof fails for this board, or None if it holds."""
    check_rules(checked_board(board).rules)
    lemmas, tiles = read_lemmas(proof), Tiles(snapshot(board).cells[1:-1, 1:-1])
    if any(count % 2 for count in tiles.counts.values()):
        return None
    if all(lemmas):
        return "it lacks the last lemma, which has no conditions"
    propagation, game, proved = Propagation(tiles), RelaxedGame(tiles, board.rules), set()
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
