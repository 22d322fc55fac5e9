"""Lines that people and programs put round a board, as far as their form alone tells them."""

import re

LONGEST_FORM = 200  # characters; a longer line is no title
MOST_NUMBERS_IN_A_SIZE = 4  # the sides, and perhaps how many kinds and tiles there are

FENCE = re.compile(r"""\s*(?:```\w*|\"\"\"|''')\s*""")  # of Markdown, or of a long string
END = re.compile(r"\s*(?:END|EOF|End|end)\s*")
MOVE = re.compile(r"[^(]*\(\d+, ?\d+\)[-> a-z→]{1,9}\(\d+, ?\d+\)\s*")
RULE_CHARACTERS = re.compile(r"[-=_*~+|:\s─-╿—]+")
RULE_STROKE = re.compile(r"[-=_*~—]{3}|[─━═]|-:? ?\+|--:? ?\||\|:?-")
MARKDOWN_RULE = re.compile(r"\s*\| ?:?-+:? ?\|[-:| ]*")

COMMENT = re.compile(r"\s*(?:#(?!\s*[,;，；、|]|\t)|//|/\*|-- |% |; |<!--)")
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
DATES = [
    re.compile(r"\d{4}([-/.])\d\d?\1\d\d?(?:[ T]\d\d?:\d\d\S*)?"),
    re.compile(r"\d\d?([-/.])\d\d?\1\d{4}(?: \d\d?:\d\d\S*)?"),
    re.compile(rf"(?:\w+,? )?(?:{MONTH} \d\d?(?:st|nd|rd|th)?,?|\d\d?\.? {MONTH},?) \d{{4}}"),
    re.compile(r"\d{4}年\d\d?月\d\d?日"),
]
TITLES = [
    re.compile(r"(?:level|stage|round|board|puzzle|map|case) ?#?\d+\b.*", re.IGNORECASE),
    re.compile(r"[^\W\d][\w ]*[:=：].*"),  # a caption, such as `name: x` or `rows=4`
    re.compile(r"([-=*~#])\1+ .* \1+"),  # a heading, such as `=== One ===`
    re.compile(r"""[\[(][^\W\d][^,'"\[\]()]*[\])]"""),  # a remark in brackets
    re.compile(r".*[^\W\d] ?\(\d+, ?\d+\)"),  # a name with a shape, such as `board (4, 6)`
]
ONLY_ZEROS = re.compile(r"\s*0(?:\s+0)*\s*")


def is_never_a_row(text: str) -> bool:
    """A fence or a move is no row, however many cells it seems to have."""
    is_move = len(text) <= LONGEST_FORM and "(" in text and MOVE.fullmatch(text)
    return bool(is_move or FENCE.fullmatch(text))


def is_rule(text: str) -> bool:
    """Whether the line is a stroke across the page, or across a table."""
    return bool(RULE_CHARACTERS.fullmatch(text) and RULE_STROKE.search(text))


def is_comment(text: str) -> bool:
    return bool(COMMENT.match(text))


def is_date(text: str) -> bool:
    return any(date.fullmatch(text.strip(' \t,;"')) for date in DATES)


def has_form_of_title(text: str) -> bool:
    """A row may have such a form by chance, so its labels must be looked at too."""
    start = text.strip()[:LONGEST_FORM]
    return is_comment(start) or any(title.fullmatch(start) for title in TITLES)


def gives_size(text: str, rows: int, cols: int) -> bool:
    """Whether the line begins with the board's sides, in either order, and says little more."""
    numbers = [int(number) for number in re.findall(r"-?\d{1,9}", text[:LONGEST_FORM])]
    if len(numbers) == 1:  # unless it could be what is left of a row of two
        return numbers == [rows] and (cols != 2 or rows == cols)
    return len(numbers) <= MOST_NUMBERS_IN_A_SIZE and numbers[:2] in ([rows, cols], [cols, rows])
