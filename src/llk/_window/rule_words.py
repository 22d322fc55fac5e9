"""What the window calls each rule, and each of its usual values."""

from .words import mark, tr

RULES = {
    "max_turns": mark("Most turns"),
    "outside": mark("Lines around the outside"),
    "gravity": mark("Gravity"),
    "middle": mark("Middle line goes with"),
}
VALUES: dict[str, dict[object, str]] = {
    "max_turns": {None: mark("no limit")},
    "outside": {True: mark("yes"), False: mark("no")},
    "gravity": {
        "none": mark("none"),
        "down": mark("down"),
        "up": mark("up"),
        "left": mark("left"),
        "right": mark("right"),
        "out-vertical": mark("apart, up and down"),
        "in-vertical": mark("together, up and down"),
        "out-horizontal": mark("apart, sideways"),
        "in-horizontal": mark("together, sideways"),
        "shear-horizontal": mark("top half left, bottom half right"),
        "shear-vertical": mark("left half down, right half up"),
        "out": mark("away from the centre"),
        "in": mark("towards the centre"),
    },
    "middle": {"first": mark("top or left"), "second": mark("bottom or right")},
}


def rule_in_words(rule: str) -> str:
    return tr(RULES[rule])


def value_in_words(rule: str, value: object) -> str:
    """Name a rule's value. A number or a gravity map stands as it is."""
    return tr(VALUES[rule][value]) if value in VALUES[rule] else str(value)
