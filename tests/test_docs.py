"""The examples in the manual do what they show."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import llk
from llk._cli import _parser

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a POSIX shell")
@pages_with("console")
def test_shell_examples(page):
    define_llk = f'llk() {{ {shlex.quote(sys.executable)} -m llk "$@"; }}\n'
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        printed = subprocess.getoutput(define_llk + command)
        assert doctest.OutputChecker().check_output(shown.rstrip(), printed, doctest.ELLIPSIS), (
            f"$ {command}\n{printed}"
        )


def test_the_json_board():
    Path("board.json").write_text(blocks(ROOT / "docs/formats.md", "json")[0], "utf-8")
    assert llk.load("board.json").remaining == 2


def test_the_manual_names_every_command_and_flag():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    (commands,) = _parser()._subparsers._group_actions
    for name, command in commands.choices.items():
        assert f"## llk {name}\n" in (ROOT / "docs/command-line.md").read_text("utf-8")
        actions = command._actions[1:]  # after --help
        flags = [action.option_strings[-1] for action in actions if action.option_strings]
        assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", x.lower().replace(" ", "-")) for x in headings]


def test_the_manual_names_everything_public():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    members = [name for owner in (llk.Board, llk.Game) for name in dir(owner) if name[0] != "_"]
    assert [name for name in llk.__all__ + members if not re.search(rf"[`.]{name}\b", text)] == []
