"""The labels that a board uses. Other text is told from its rows by comparing it with these."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from .._board.position import MAX_KINDS
from .tokens import Marks, Token

TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
NUMBERED_NAME = re.compile(r"\D*?(\d{1,9})\D*")  # such as c1, Row 1 or 1st


class Vocabulary:
    """The tokens of some rows, with their counts."""

    def __init__(self, counts: Counter[Token], marks: Marks) -> None:
        self.marks = marks
        self.tiles = Counter({token: n for token, n in counts.items() if marks.is_tile(token)})
        self.has_hash = any(token.text == "#" for token in counts)  # so # may begin a row
        self._kinds: Counter[object] = Counter()
        for token, count in self.tiles.items():
            self._kinds[marks.kind(token)] += count
        # A word that occurs once may itself be a title's, so it is a model only as a last resort.
        models = [token for token in self.tiles if token.is_number or not self.is_lone(token)]
        self._shapes = {token.shape for token in models or self.tiles}

    @property
    def pairs_up(self) -> bool:
        """Whether there are tiles, and each kind has an even number of them."""
        return bool(self._kinds) and all(count % 2 == 0 for count in self._kinds.values())

    @property
    def is_numeric(self) -> bool:
        return bool(self.tiles) and all(token.is_number for token in self.tiles)

    def is_lone(self, token: Token) -> bool:
        return self._kinds[self.marks.kind(token)] == 1 and not self.marks.is_grouped(token)

    def knows(self, token: Token) -> bool:
        """Whether the token is on the board, or has a meaning that was given to it."""
        marks = self.marks
        return token.value in self._kinds or marks.is_grouped(token) or not marks.is_tile(token)

    def knows_a_word_of(self, tokens: Iterable[Token]) -> bool:
        """A number may be in a title too, but one of the board's own words seldom is."""
        words = (token for token in tokens if not token.is_number and self.marks.is_tile(token))
        return any(map(self.knows, words))

    def resembles(self, token: Token) -> bool:
        """Whether the token could be a label of this board."""
        return self.knows(token) or token.shape in self._shapes

    def is_likely_label(self, token: Token) -> bool:
        """A new number on a board of numbers is likely to be a label. A new word may be prose."""
        return self.knows(token) or (token.is_number and self.resembles(token))

    def could_be_title(self, tokens: Sequence[Token]) -> bool:
        """Whether the tokens hold words, none of them the board's, and something unlike a label."""
        words = [token for token in tokens if is_word(token)]
        return (
            bool(words) and not any(map(self.knows, words)) and not all(map(self.resembles, tokens))
        )

    def has_near_twin(self, token: Token) -> bool:
        """Whether a word that lacks a partner differs in one character, as "owl" from "0wl"."""
        text = token.text
        tiles = islice(self.tiles.items(), MAX_KINDS)  # a board with more will be refused
        others = (t.text for t, n in tiles if n % 2 and len(t.text) == len(text) and is_word(t))
        return len(text) > 2 and any(sum(map(operator.ne, text, other)) == 1 for other in others)

    def is_prose(self, token: Token) -> bool:
        """Whether the token is a word of a sort that this board has none of."""
        return is_word(token) and not self.resembles(token)


def is_word(token: Token) -> bool:
    return bool(TWO_LETTERS.search(token.text))


def counts_up(tokens: Sequence[Token]) -> bool:
    """Whether the tokens run as an index does: from 0 or 1, as c1 and c2 do, or from A."""
    first = _ordinal(tokens[0]) if tokens else None
    if first not in (0, 1) or first is None:
        return False
    return all(
        _ordinal(token) == place and token.is_number == tokens[0].is_number
        for place, token in enumerate(tokens, first)
    )


def _ordinal(token: Token) -> int | None:
    if not isinstance(token.value, str):
        return int(token.value) if token.value == int(token.value) else None
    if len(token.value) == 1 and token.value.isascii() and token.value.isalpha():
        return ord(token.value.lower()) - ord("a") + 1
    numbered = NUMBERED_NAME.fullmatch(token.value)
    return int(numbered[1]) if numbered else None
