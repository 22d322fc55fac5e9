"""Languages, and dialogs that can be read."""

import ast
import io
import os
import re
import string
from functools import partial
from pathlib import Path

import numpy as np
import polib
import pytest
from PIL import ImageGrab

import llk
from llk._window import words
from llk._window.errors import error_in_words, file_error_in_words
from llk._window.rule_words import value_in_words


def test_the_language_follows_the_locale_unless_chosen(window, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN:en")
    assert window(llk.Game(), language=None).app.panels.buttons["hint"]["text"] == "提示"
    assert window(llk.Game(), language="en").app.panels.buttons["hint"]["text"] == "Hint"


CATALOGUES = sorted(words.CATALOGUES.rglob("*.po"))


def entries(path):
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path))}


def fields(text):
    return sorted(name for _, name, _, _ in string.Formatter().parse(text) if name is not None)


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parts[-3]}/{path.name}")
def test_each_catalogue_is_compiled(path):
    compiled = polib.mofile(str(path.with_suffix(".mo")))
    assert {entry.msgid: entry.msgstr for entry in compiled} == entries(path)


def test_the_catalogue_holds_just_the_windows_words_with_their_values():
    used = {
        node.args[0].value
        for path in words.CATALOGUES.parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("tr", "mark")
        if isinstance(node.args[0], ast.Constant)
    }
    chinese = entries(words.CATALOGUES / "zh/LC_MESSAGES/window.po")
    assert set(chinese) == used and len(used) > 100
    assert [english for english in used if fields(english) != fields(chinese[english])] == []


@pytest.mark.parametrize(
    ("wanted", "system", "language"),
    [
        ("fr:zh_CN", "en_us", "zh"),
        ("fr:en_GB:zh_CN", "zh_cn", "en"),
        ("fr", "zh_tw", "zh"),
        ("", "zh_hans_cn", "zh"),
        ("zha", "fr_fr", "en"),
        ("", "c", "en"),
    ],
)
def test_languages_fall_back_in_order(monkeypatch, wanted, system, language):
    monkeypatch.setenv("LANGUAGE", wanted)
    words.speak(None, system)
    assert words.language() == language


def test_every_gravity_has_its_own_words():
    words.speak("zh", "")
    shown = {value_in_words("gravity", name) for name in llk.GRAVITIES}
    assert len(shown) == len(llk.GRAVITIES) and not any(map(str.isascii, shown))


def loading(content):
    return lambda: llk.load(io.BytesIO(content))


@pytest.mark.parametrize(
    "failing",
    [
        loading(b""),
        loading(b"1 2\n2 1 3\n3 4\n"),
        loading(b"1 - 2\n2 - 1\n"),
        loading(b"1 2\n2 1.5\n"),
        loading(b"1,2,3,4\n5,5,6,6"),
        loading(b"1 1\n2 2\n\n3 3\n4 4\n"),
        loading(b"A | B\nB | A\n"),
        loading(b"-1 -1 -1\n-1 0 -1\n-1 -1 -1\n"),
        loading(b"[[1, 1]]\n[[2, 2]]"),
        loading(b"PK\3\4" + bytes(40)),
        lambda: llk.load("0"),
        lambda: llk.Game.load(io.StringIO('{"format": "llk-game", "version": 99}')),
        lambda: llk.Game.load(io.StringIO('{"format": "llk-levels", "version": 0}')),
        lambda: llk.Game().save("0.png"),
        lambda: llk.Game(rules=llk.Rules(gravity="DUD/DUD")),
        lambda: llk.Rules(gravity="D/DD"),
        lambda: llk.deal(16384, 16384, 2),
    ],
)
def test_errors_speak_chinese(failing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words.speak("zh", "")
    with pytest.raises((ValueError, OSError)) as caught:
        failing()
    prose = re.sub(r"\w+=.*?\)|`.*?`|llk[.\w]*|png", "", error_in_words(caught.value))
    assert re.findall("[a-z]{2,}", prose) == []


def test_the_window_gives_flags_in_place_of_arguments():
    words.speak("en", "")
    with pytest.raises(llk.BoardError) as caught:
        loading(b"My level\n(.) K\nK (.)\n")()
    said = file_error_in_words(caught.value, "a b.txt")
    assert "pass --skiprows=1; if it is, pass --separator=' '\n" in said
    assert said.endswith("llk play 'a b.txt'")


def test_a_levels_error_follows_its_number():
    words.speak("zh", "")
    assert error_in_words("level 2: why").endswith("why")


def test_each_translated_error_keeps_its_values():
    chinese = entries(words.CATALOGUES / "zh/LC_MESSAGES/errors.po")
    assert [english for english in chinese if fields(english) != fields(chinese[english])] == []


def test_a_strange_file_name_is_shown_whole():
    words.speak("zh", "")
    assert error_in_words("a: " * 1000).count("a") == 1000


def test_dialogs_speak_chinese(window):
    player = window([[1, 1, 2, 2]], language="zh")
    player.move()
    for command in ("leave", "restart", "save_as", "open", "new_game", "best_times"):
        button = {"new_game": "取消", "best_times": "确定(O)"}.get(command, "取消(C)")
        said = player.answering(button, partial(player.app.command, command))
        assert button in said and set(re.findall("[A-Za-z+]{2,}", said)) <= {"DU", "up+left"}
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
