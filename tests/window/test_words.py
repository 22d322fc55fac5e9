"""Languages, and dialogs that can be read."""

import os
import re
from functools import partial
from pathlib import Path

import pytest
from PIL import ImageGrab

import llk
from llk._window import words

import oracle


def test_the_language_follows_the_locale_unless_chosen(window, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN:en")
    assert window(llk.Game(), language=None).app.panels.buttons["hint"]["text"] == "提示"
    assert window(llk.Game(), language="en").app.panels.buttons["hint"]["text"] == "Hint"


def test_translations_take_the_same_values():
    assert all(
        english.count("{") == chinese.count("{") for english, chinese in words.WORDS.values()
    )


@pytest.mark.parametrize(
    ("wanted", "locale", "language"),
    [
        ("fr:zh_CN", "en_US.UTF-8", "zh"),
        ("fr:en_GB:zh_CN", "zh_CN.UTF-8", "en"),
        ("fr", "zh_TW.UTF-8", "zh"),
        ("", "Chinese (Simplified)_China", "zh"),
        ("zha", "fr_FR", "en"),
    ],
)
def test_languages_fall_back_in_order(monkeypatch, wanted, locale, language):
    monkeypatch.setenv("LANGUAGE", wanted)
    monkeypatch.setenv("LC_ALL", locale)
    assert words.locale_language() == language


def test_every_rule_has_its_words():
    for rule, values in {"gravity": oracle.GRAVITIES, "middle": ["first", "second"]}.items():
        assert len({words.Words("zh").choice(rule, value) for value in values}) == len(values)


def test_dialogs_speak_chinese(window):
    player = window([[1, 1, 2, 2]], language="zh")
    player.move()
    for command in ("leave", "restart", "save_as", "open", "new_game", "best_times"):
        button = {"new_game": "取消", "best_times": "确定(O)"}.get(command, "取消(C)")
        said = player.answering(button, partial(player.app.command, command))
        assert button in said and not re.search("[A-Za-z]{2}", said)
        assert command != "leave" or "否(N)" in said


def test_the_save_dialog_is_dark_on_light(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("MMMMMM.json").touch()
    player, extremes = window([[1, 1]]), []

    def look(widgets):
        tcl, contents = player.root.tk, ".__tk_filedialog.contents"
        tcl.call(f"{contents}.f2.ent", "selection", "clear")
        player.root.update()
        for part in (f"{contents}.f2.ent", f"{contents}.icons"):
            x, y, width = (tcl.call("winfo", what, part) for what in ("rootx", "rooty", "width"))
            box = (x + 25, y + 5, x + width - 25, y + 20)
            extremes.append(
                ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).convert("L").getextrema()
            )
        tcl.call(widgets["Cancel"], "invoke")

    player.in_dialog(look)
    player.press("Control-s")
    assert [darkest < 60 and lightest > 240 for darkest, lightest in extremes] == [True, True]
