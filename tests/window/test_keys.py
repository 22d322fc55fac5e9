"""The keyboard."""

import pytest


def test_a_level_by_keyboard_alone(window):
    player = window([[1, 2], [1, 2]])
    player.press("Right", "space", "Escape")
    assert player.app.game.selected is None
    player.press("space", "Down", "Return", "Right", "Right", "space", "Up", "space")
    player.settle()
    assert player.app.game.won and "You cleared the board" in player.writing()


CAPS_LOCK, NUM_LOCK = 0x2, 0x10


@pytest.mark.parametrize(
    ("system", "commands"),
    [
        (
            "x11",
            {CAPS_LOCK | NUM_LOCK: "shuffle", 0x4: "save_as", 0x8: None, 0x40: None, 0xC: None},
        ),
        ("win32", {0x8: "shuffle", 0xC: "save_as", 0x20000: None, 0x20004: None}),  # 0x8: Num Lock
        ("aqua", {CAPS_LOCK: "shuffle", 0x8: "save_as", 0x4: None, 0x10: None}),
    ],
)
def test_letters_act_alone_or_with_the_platforms_modifier(window, monkeypatch, system, commands):
    given = []
    monkeypatch.setattr("llk._window.menus.windowing_system", lambda _: system)
    monkeypatch.setattr("llk._window.app.App.command", lambda _, name: given.append(name))
    player = window([[1, 1]])
    for state, command in (commands | {0: "shuffle", 0x1: None}).items():
        player.root.event_generate("<Key-s>", state=state)
        assert (given.pop() if given else None) == command
    modifier = "Mod1" if system == "aqua" else "Control"
    player.press(f"{modifier}-a", f"{modifier}-z", f"{modifier}-Shift-Z", "plus")
    assert given == ["undo", "redo", "zoom_in"]
