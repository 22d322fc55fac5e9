"""A file keeps its game."""

import csv
import io
import json
from pathlib import Path

import pytest

import llk
from llk._formats.json_boards import board_from_json, json_line

SAMPLES = Path(__file__).parents[1] / "samples"
EXTENSIONS = [".txt", ".csv", ".json"]
SAMPLE = llk.Board(
    [["plum", "猫", "#", "a,b"], ["a,b", ".", "猫", "iris"]],
    llk.Rules(None, False, "DU+left", "first"),
    groups=[("plum", "iris"), ("a,b", 'gone "for" good')],
)
LABELS = [[1, 2, 3, 12], ["A", "B", "|", "]"], ["-", "null", "=a,b", '"'], ["猫", "é", "🍎", "a;"]]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_version_2_files_open_and_are_written_so(tmp_path, extension):
    sample = SAMPLES / f"board-v2{extension}"
    llk.save(SAMPLE, tmp_path / sample.name)
    assert llk.load(sample) == SAMPLE
    newest = SAMPLES / "board-quoted-v2.csv" if extension == ".csv" else sample
    assert (tmp_path / sample.name).read_bytes() == newest.read_bytes()


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_any_game_loads_back_with_no_note(tmp_path, rng, notes, extension):
    for _ in range(100):
        labels, rows, cols = rng.choice(LABELS), rng.randint(1, 4), rng.choice([2, 4])
        gravity = rng.choice([*llk.GRAVITIES, "DU", "R.", "up+left"])
        rules = llk.Rules(
            rng.choice([0, 2, None]), rng.random() < 0.5, gravity, rng.choice(["first", "second"])
        )
        grid = [rng.choices(labels, k=cols) for _ in range(rows)]
        board = llk.Board(grid, rules, groups=rng.choice([[], [labels[:2]], [labels[1:]]]))
        llk.save(board, path := tmp_path / f"board{extension}")
        assert llk.load(path) == board
    assert notes() == ""


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_the_callers_rules_and_groups_replace_the_files(extension):
    board = llk.load(SAMPLES / f"board-v2{extension}", llk.Rules())
    assert (board.rules, board.groups) == (llk.Rules(), SAMPLE.groups)
    board = llk.load(SAMPLES / f"board-v2{extension}", groups=[("plum", "猫")])
    assert (board.rules, board.groups) == (SAMPLE.rules, (("plum", "猫"),))


@pytest.mark.parametrize("options", [{"rules": llk.Rules(1)}, {"groups": [(1, 2)]}], ids=str)
def test_an_array_cannot_keep_a_game(tmp_path, options):
    with pytest.raises(llk.BoardError, match=r"\.txt, \.csv or \.json"):
        llk.save(llk.Board([[1, 2]], **options), tmp_path / "board.npy")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("# llk-board 2 gravity=down\n10 2\n2 10\n# the end\n", {}),
        ("My level\n\n#llk-board 2  gravity=down \r\n10,2\r\n2,10\r\n", {}),
        ("# llk-board 2 gravity=down\nMy level\n10 2\n2 10\n", {"skiprows": 2}),
        *(
            (f"{start} gravity=down\n10 2\n2 10\n", {})
            for start in ("#  llk-board 2", "#\tllk-board\t2", "# LLK-Board v2", "# llk-board")
        ),
        ('{"name": "x", "rules": {"gravity": "down"}, "grid": [[10, 2], [2, 10]]}', {}),
        ("# llk-board 2 gravity=down\n[[10, 2], [2, 10]]", {"skiprows": 1}),
        ("# gravity: down\n10 2\n2 10\n", {"rules": llk.Rules(gravity="down")}),
        ("# llk-board 2 gravity=down\n10;2\n2;10\n", {"separator": ";"}),
    ],
)
def test_a_file_that_was_edited_keeps_its_rules(content, options):
    board = llk.load(io.StringIO(content), **options)
    assert board == llk.Board([[10, 2], [2, 10]], llk.Rules(gravity="down"))


@pytest.mark.parametrize("delimiter", ",;")
def test_a_spreadsheet_keeps_the_header_in_one_cell(delimiter):
    rows = [*csv.reader((SAMPLES / "board-quoted-v2.csv").read_text("utf-8-sig").splitlines())]
    assert len(rows[0]) == 1
    rows[0] += ["", "", ""]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows)
    assert llk.load(io.StringIO(file.getvalue())) == SAMPLE


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("# llk-board 3 ice=true\n1 1\n", "newer llk .format version 3"),
        ('{"format": "llk-board", "version": 3, "layers": []}', "newer llk .format version 3"),
        ('// mine\n{"format": "llk-board", "version": 3, "grid": [[1, 1]]}', "newer llk"),
        ("# llk-board 2\nValues,,\nplum,cat,cat\nowl,plum,owl\n", "line 2 may be a title"),
        ("# llk-board 2 gravty=down\n1 1\n", "line 1: 'gravty' is not one of"),
        ("# llk-board 2 gravity=dwn\n1 1\n", "line 1: gravity is 'dwn'"),
        ("# llk-board 2 gravity=LLL\n1 1\n", "1x2"),
        ("\n# llk-board 2 outside=no\n1 1\n", "line 2: outside must be"),
        ("# llk-board 2 gravity down\n1 1\n", "line 1: expected a setting .* column 14"),
        ("# llk-board 2 group=[1 2\n1 1\n", "line 1: expected a setting .* column 14"),
        ("# llk-board 2 gravity=up gravity=down\n1 1\n", "line 1: gravity is given twice"),
        ("## llk-board 2 gravity=up\n# llk-board 2\n1 1\n", "line 2 is a header, as line 1"),
        ("1 1 # llk-board 2 outside=false\n2 2\n", "line 1: expected a line of its own"),
        ("# llk-board 2\n# outside=false\n1 1 2 2\n", "line 2: .* 'outside'"),
        ("Level one with gravity\n1 1 2\n2 3 3\n", "line 1: .* 'gravity'"),
        ("maxTurns = 1\nboard = [[1, 1]]\n", "line 1: .* 'maxTurns'"),
        ('{"rules": {"max_turn": 1}, "grid": [[1, 1]]}', "'max_turn'"),
        *(
            (f'{{"grid": [[1, 1]],\n{json.dumps(key)}: 1}}', f"line 2: .* {key!r}")
            for key in ("rule", "Rules", "group", "walls", "outside", "emptyValue")
        ),
        ('{"empty": 0, "grid": [[1, 1]], "options": {"gravity": "up"}}', "'gravity'"),
        ('{"format": "llk-board", "version": 2, "rules": {"x": 1}, "grid": [[1, 1]]}', "'x'"),
    ],
)
def test_a_game_that_cannot_be_read_is_never_replaced_by_the_standard_one(load, content, why):
    with pytest.raises(llk.BoardError, match=why):
        load(content)


def test_a_board_in_json_has_one_form_alone_and_in_a_pack():
    llk.save_levels([SAMPLE], pack := io.StringIO())
    fields = json.loads(pack.getvalue())
    assert llk.load(io.StringIO(json.dumps(fields["levels"][0]))) == SAMPLE
    fields["levels"] = [json.loads((SAMPLES / "board-v2.json").read_bytes()), [[1, 1]]]
    assert llk.load_levels(io.StringIO(json.dumps(fields))) == [SAMPLE, llk.Board([[1, 1]])]


def test_groups_are_never_taken_for_the_rows():
    board = llk.load(io.StringIO('{"groups": [["A", "B"]], "grid": ["AC", "CB"]}'))
    assert board == llk.Board([["A", "C"], ["C", "B"]], groups=[("A", "B")])


def test_a_report_under_other_rules_loads_once_they_are_given():
    text, rules = "1 1\n\nRules: gravity left\nsolved in 0.04 ms\n", llk.Rules(gravity="left")
    assert llk.load(io.StringIO(text), rules) == llk.Board([[1, 1]], rules)


def test_another_key_does_not_lose_the_groups():
    text = '{"name": "x", "groups": [[1, 2]], "grid": [[1, 2]]}'
    assert llk.load(io.StringIO(text)) == llk.Board([[1, 2]], groups=[(1, 2)])


@pytest.mark.parametrize("board", [SAMPLE, llk.Board([[0, 9, 8], [7, 9, 0]], empty=9, wall=[8, 7])])
def test_a_board_fits_on_a_line_of_json(board):
    line = json_line(board)
    assert "\n" not in line and board_from_json(line) == board == llk.load(io.StringIO(line))


@pytest.mark.parametrize("line", ["", "1 1", "7", "[1, 1]", "[[1], []]", '{"grid": [[1]], "x": 1}'])
def test_a_line_that_is_no_board_is_refused(line):
    with pytest.raises(llk.BoardError):
        board_from_json(line)
