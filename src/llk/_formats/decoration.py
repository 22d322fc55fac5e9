"""What terminals, logs and forums put around a board. Removing it keeps the lines' numbers."""

import re

from .._board.text import is_aligned
from .decoding import MAX_LINES, Note

GONE = "\0"  # stands for a line that is no row, and no gap between rows either
DECORATIONS = {  # by name: characters to look for first, for speed; a pattern; a stand-in
    "terminal colours": ("\x1b", r"\x1b\[[\d;:?]{0,64}[A-Za-z]|\x1b\(B", ""),
    "the Markdown fence": ("`", r"^```\w* *$", ""),
    "a solver's report": ("s", r"^(A \S+ board\.\s+)?(solved|unsolvable|unknown) in \d(?s:.*)", ""),
    "a list of moves": ("(", r"^[^(\n]*+\(\d+, ?\d+\)[-> a-z]{1,9}\(\d+, ?\d+\)$", ""),
    "a blank header": ("|", r"(?<![|+]\n)^\|[| ]++$(?=\n\| ?:?-+:? ?\|)", GONE),
    "rules": ("|+─━═", r"^(?=\| ?:?-[-:|]|.*(--:? ?[+|]|[─━═]))[-=+|: ─-╿]++$", GONE),
}
BEFORE_END = r"""(?:(?!//|/\*|[\])],? *--|#\D)[^"'{}]){0,120}"""  # no comment, string or C row
PREFIX = re.compile(
    rf"{BEFORE_END}(?:(?:\w\w|\w \d+|[\])]) ?[:=] "  # ends as `board:` and `grid[0] =` do,
    r"|\d\d:\d\d[.,\d]*+Z?\]? |\w:\d+ - "  # with a time, or a line of a program,
    r"|[a-z]{2}[^\[\]]{0,20}\] (?=[^\]]*$|\[[^\]]*,)"  # with a [tag], or with a level;
    r"|\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)(?::[\w.]*:|\]| ++(?:- |\| (?!.*\|$))?))"
    r"| *[Rr]ow ?\d+ +(?!\|)| *\d+ ?:(?!.*:)"  # is a row's number,
    r"|[\w -]{0,20}\d *+\|(?=[^|]*+$)(?= *+\S++ ++\S)"  # or one before the only bar;
    r"| *+- (?=\[)|>++ "  # or marks YAML or a quotation
)
SAVED_CSV = re.compile(r'(?:(?:"(?:[^"]|"")*+"|-?\w++|[.#])(?:,(?!$)|$))++')
LISTED = r""".*[,;，；].*| *+[\[({]++ *+[-\d'"][^\])}]*+[\])}]++"""
BARRED = r" *+([\[(]-?\d.*[\])]|\| ++[^\s|].* \||([^\s|]++ ++\| ++)++[^\s|]++( ++\|)?|\d+ +\| .*)"


def saved_separator(text: str) -> str | None:
    """The separator, if the text is laid out as `save` does it: its punctuation is then labels."""
    lines = text[: 1 << 20].split("\n")[:-1][:20] + text[-(1 << 20) :].split("\n")[1:-1][-20:]
    if not lines or not text.endswith("\n"):
        return None
    if all(map(SAVED_CSV.fullmatch, lines)) and re.search('[,"]', "".join(lines)):
        return ","
    # Punctuation that does the same job on every line is no label; for bars, one line is no proof.
    is_table = any(all(re.fullmatch(f, x) for x in lines) for f in [LISTED, BARRED][: len(lines)])
    return " " if not is_table and is_aligned(lines) else None


def undecorated(text: str, note: Note) -> str:
    for name, (signs, pattern, stand_in) in DECORATIONS.items():
        if any(sign in text for sign in signs) and re.search(pattern, text, re.MULTILINE):
            text = re.sub(pattern, stand_in, text, flags=re.MULTILINE)
            note(f"skipped {name}")
    # A prefix counts if a neighbouring line has the same, but for its digits.
    lines = text.split("\n", MAX_LINES)
    prefixes = [start[0] if (start := PREFIX.match(line)) else "" for line in lines]
    shapes = ["", *(re.sub(r"[\d ]+", "", prefix) for prefix in prefixes), ""]
    shared = [i for i, shape in enumerate(shapes[1:-1]) if shape and shape in shapes[i : i + 3 : 2]]
    for i in shared:
        lines[i] = lines[i].removeprefix(prefixes[i])
        if i == shared[0]:
            note(f"skipped {prefixes[i]!r} on line {i + 1}, and the like on {len(shared) - 1} more")
    return "\n".join(lines)


def note_skipped(lines: dict[int, str], note: Note) -> None:
    written = [(n, line.strip()) for n, line in lines.items() if line.strip(" \t" + GONE)]
    for number, line in written[:3]:
        note(f"skipped line {number}: {line!r:.60}")
    if written[3:]:
        note(f"skipped {len(written) - 3} more, up to line {written[-1][0]}")
