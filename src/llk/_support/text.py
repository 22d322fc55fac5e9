"""Any text, made safe to show and measured as a terminal shows it."""

import functools
import re

JOINER = re.compile(r"[\u200c\u200d\U000e0020-\U000e007f]")  # parts of emoji, and of some scripts


def printable(label: object) -> str:
    """Spell out control characters, so that a label cannot command a terminal."""
    text = str(label)
    return "".join(
        c if c.isprintable() or (JOINER.match(c) and place and text[0] > "~") else ascii(c)[1:-1]
        for place, c in enumerate(text)
    )


def text_width(text: str) -> int:
    """The columns that a terminal gives it."""
    if text.isascii():
        return len(text)
    from wcwidth import width

    return width(text)


def graphemes(text: str) -> list[str]:
    """What a reader takes for characters: an accented letter or a flag is one."""
    if text.isascii() or all(map(_stands_alone, set(text))):  # as is usual, and far quicker
        return list(text)
    from wcwidth import iter_graphemes

    return list(iter_graphemes(text))


@functools.lru_cache(4096)
def _stands_alone(character: str) -> bool:
    from wcwidth import iter_graphemes

    return len(list(iter_graphemes(2 * character))) == 2
