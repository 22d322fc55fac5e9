"""Front ends reach a game through its public members and `Session` alone."""

import ast
from pathlib import Path

import pytest
from playing import DEAD

import llk
from llk._game.session import Session

PACKAGE = Path(llk.__file__).parent


def test_front_ends_use_no_private_member_of_game():
    private = {name for name in dir(llk.Game()) if name.startswith("_") and name[1] != "_"}
    files = [*PACKAGE.glob("_window/*.py"), *PACKAGE.glob("_cli/*.py")]
    uses = [
        (path.name, node.attr)
        for path in files
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self"
    ]
    assert "_state" in private and ("app.py", "click") in uses
    assert [(name, member) for name, member in uses if member in private] == []


@pytest.mark.filterwarnings("error")
def test_a_front_end_is_told_of_a_dead_start_instead_of_warned():
    assert Session.start(board=llk.Board(DEAD)).opening_events == [("shuffled", ())]
    assert Session.start(board=llk.Board(DEAD), reshuffle=False).opening_events == [("stuck", ())]
    assert Session.start().opening_events == []
