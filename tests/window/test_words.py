"""Languages, and dialogs that can be read."""

import os
import re
from functools import partial
from pathlib import Path

import numpy as np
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
    player, greys = window([[1, 1]]), []

    def look(widgets):
        tcl, contents = player.root.tk, ".__tk_filedialog.contents"
        name = f"{contents}.f2.ent"
        player.wait_until(lambda: tcl.eval("focus") == name and tcl.call(name, "get"))
        tcl.call(name, "delete", 0, "end")
        tcl.call(name, "insert", 0, "MMMMMMMM")  # as typed, and so not selected
        player.root.update()
        for part in (name, f"{contents}.icons"):
            x, y = (tcl.call("winfo", what, part) for what in ("rootx", "rooty"))
            text = ImageGrab.grab((x + 30, y + 6, x + 90, y + 20), xdisplay=os.environ["DISPLAY"])
            greys.append(np.percentile(text.convert("L"), [8, 80]))
        tcl.call(widgets["Cancel"], "invoke")

    player.in_dialog(look)
    player.press("Control-s")
    assert [ink < 100 and paper > 220 for ink, paper in greys] == [True, True]
