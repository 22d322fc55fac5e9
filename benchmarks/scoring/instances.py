"""The suite's boards and their answers. docs/suite.md describes the files."""

import json
from pathlib import Path
from types import SimpleNamespace

BOARDS = Path(__file__).parents[1] / "suite"
ANSWERS = BOARDS / "answers"
SET_NAMES = sorted(path.stem for path in BOARDS.glob("*.jsonl"))


class Instance:
    """One board, as an engine gets it and as the oracle takes it."""

    def __init__(self, place, line, answer):
        fields = json.loads(line)
        self.place, self.line, self.answer = place, line, answer
        self.grid, self.groups = fields["grid"], fields.get("groups", [])
        self.rules = SimpleNamespace(**fields["rules"])

    def kinds(self):
        """The grid, with one label for all the tiles of a group."""
        kind_of = {label: group[0] for group in self.groups for label in group}
        return [[kind_of.get(label, label) for label in row] for row in self.grid]

    def stored_win(self):
        """The moves of the answer's `win`, which has each cell's number in reading order."""
        cells = [list(divmod(number, len(self.grid[0]))) for number in self.answer["win"]]
        return [cells[first : first + 2] for first in range(0, len(cells), 2)]


def read_set(name):
    lines, answers = (_lines(folder / f"{name}.jsonl") for folder in (BOARDS, ANSWERS))
    return [
        Instance(f"{name}.jsonl:{number}", line, json.loads(answer))
        for number, (line, answer) in enumerate(zip(lines, answers, strict=True), 1)
    ]


def write_answers(name, instances):
    lines = [json.dumps(instance.answer, separators=(",", ":")) + "\n" for instance in instances]
    draft = ANSWERS / f"{name}.draft"
    draft.write_bytes("".join(lines).encode())
    draft.replace(ANSWERS / f"{name}.jsonl")


def _lines(path):
    return path.read_text("utf-8").splitlines()
