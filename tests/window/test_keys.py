"""The keyboard."""

from types import SimpleNamespace

import pytest


def test_a_level_by_keyboard_alone(window):
    player = window([[1, 2], [1, 2]])
    player.press("Right", "space", "Escape")
    assert player.app.game.selected is None
    player.press("space", "Down", "Return", "Right", "Right", "space", "Up", "space")
    player.settle()
    assert player.app.game.won and "You cleared the board" in player.writing()


def test_each_entry_of_a_menu_has_a_command_and_shows_its_first_key(window):
    from llk._window.menus import LABELS

    player = window([[1, 1]])
    assert {*LABELS} == {*player.app._commands} - {"confirm_picture"}
    bar = player.root.nametowidget(player.root["menu"])
    play = player.root.nametowidget(bar.entrycget("Play", "menu"))
    shown = [play.entrycget(place, "accelerator") for place in range(5)]
    assert shown == ["Space", "Esc", "Ctrl+Z", "Ctrl+Y", "H"]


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


@pytest.mark.parametrize(
    ("system", "keysym", "number", "code", "state", "command"),
    [
        # As Tk 9 and Tk 8 send signs.
        ("x11", "+", 0x2B, 21, 0x1, "zoom_in"),
        ("x11", "=", 0x3D, 21, 0x4, "zoom_in"),
        ("x11", "-", 0x2D, 20, 0, "zoom_out"),
        ("x11", "minus", 0x2D, 20, 0, "zoom_out"),
        # Under Russian and Greek layouts.
        ("x11", "Cyrillic_er", 0x6D2, 43, 0, "hint"),
        ("x11", "Cyrillic_YA", 0x6F1, 52, 0x5, "redo"),
        ("x11", "Greek_sigma", 0x7F3, 39, 0x4, "save_as"),
        ("win32", "??", 0x440, 0x48, 0, "hint"),
        ("aqua", "р", 0x1000440, 4 << 24 | 0x440, 0, "hint"),
        # A Latin layout goes by its letters: these are French and Dvorak.
        ("x11", "a", 0x61, 24, 0, "autoplay"),
        ("x11", "comma", 0x2C, 25, 0, None),
        ("win32", "F1", 0xFFBE, 0x70, 0, "how_to_play"),
    ],
)
def test_keys_on_other_systems_and_layouts(display, system, keysym, number, code, state, command):
    from llk._window.keys import key_name
    from llk._window.menus import COMMAND_OF_KEY

    event = SimpleNamespace(keysym=keysym, keysym_num=number, keycode=code, state=state)
    assert COMMAND_OF_KEY.get(key_name(event, system)) == command


@pytest.mark.parametrize(("system", "scrolls"), [("x11", True), ("win32", False)])
def test_buttons_4_and_5_are_the_wheel_only_on_x11(window, monkeypatch, system, scrolls):
    monkeypatch.setattr("llk._window.surface.windowing_system", lambda _: system)
    bound = window([[1, 1]]).stage.surface.canvas.bind()
    assert ("<Button-4>" in bound, "<Button-5>" in bound) == (scrolls, scrolls)
