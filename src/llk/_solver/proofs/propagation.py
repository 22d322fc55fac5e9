"""What follows from some facts about a solution's pairs, by unit propagation."""

from collections import defaultdict
from collections.abc import Iterable

from ..._board.board import Cell
from ..._support.errors import BoardError
from .reading import Fact, Lemma, fact
from .tiles import Tiles

MAX_FACTS = 2_000_000


class Propagation:
    def __init__(self, tiles: Tiles) -> None:
        self._tiles = tiles
        # A lemma says nothing until all but one of its conditions hold. So it is listed under its
        # first two only, and those are kept among the ones that do not hold.
        self._watching: defaultdict[Fact, list[list[Fact]]] = defaultdict(list)
        self._known: set[Fact] = set()  # with no assumption
        self._ruled_out: dict[Cell, int] = {}  # how many of each tile's partners, by those facts
        couples = (tiles.cells_of(kind) for kind, count in tiles.counts.items() if count == 2)
        self._is_possible = self._extend(
            self._known, self._ruled_out, [(a, b, True) for a, b in couples]
        )

    def assume(self, conditions: Iterable[Fact]) -> set[Fact] | None:
        """These and all that follows, or None for a contradiction."""
        facts = set(self._known)
        if self._is_possible and self._extend(facts, dict(self._ruled_out), list(conditions)):
            return facts
        return None

    def learn(self, lemma: Lemma) -> None:
        unmet = list(lemma - self._known)
        if len(unmet) >= 2:
            self._watching[unmet[0]].append(unmet)
            self._watching[unmet[1]].append(unmet)
        elif not unmet or not self._extend(self._known, self._ruled_out, [_opposite(unmet[0])]):
            self._is_possible = False

    def _extend(self, facts: set[Fact], ruled_out: dict[Cell, int], queue: list[Fact]) -> bool:
        for new in queue:  # which grows
            if new in facts:
                continue
            if _opposite(new) in facts:
                return False
            facts.add(new)
            queue += self._by_the_rules(new, facts, ruled_out)
            queue += self._by_the_lemmas(new, facts)
            if len(queue) > MAX_FACTS:
                raise BoardError(f"a lemma leads to more than the limit of {MAX_FACTS:,} facts")
        return True

    def _by_the_rules(self, new: Fact, facts: set[Fact], ruled_out: dict[Cell, int]) -> list[Fact]:
        a, b, is_paired = new
        if (kind := self._tiles.kind_of(a, b)) is None:
            return []
        cells, following = self._tiles.cells_of(kind), []
        if len(cells) == 4:  # a pair goes with its complement
            c, d = (cell for cell in cells if cell not in (a, b))
            following.append((c, d, is_paired))
        for tile in (a, b):
            if is_paired:  # a tile has at most one partner
                following += [fact(tile, other, False) for other in cells if a != other != b]
                continue
            ruled_out[tile] = ruled_out.get(tile, 0) + 1
            if ruled_out[tile] == len(cells) - 2:  # and at least one
                others = (other for other in cells if other != tile)
                last = next(other for other in others if fact(tile, other, False) not in facts)
                following.append(fact(tile, last, True))
        return following

    def _by_the_lemmas(self, new: Fact, facts: set[Fact]) -> list[Fact]:
        following = []
        for conditions in self._watching.pop(new, ()):
            if conditions[0] == new:
                conditions[0], conditions[1] = conditions[1], conditions[0]
            for place in range(2, len(conditions)):
                if conditions[place] not in facts:
                    conditions[1], conditions[place] = conditions[place], conditions[1]
                    break
            else:
                following.append(_opposite(conditions[0]))
            self._watching[conditions[1]].append(conditions)
        return following


def _opposite(known: Fact) -> Fact:
    return known[0], known[1], not known[2]
