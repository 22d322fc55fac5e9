"""Resuming a survey from its log."""

import errno
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import llk

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.csv"


def survey(log, deals, kinds=12, **options):
    return llk.survey(4, 6, kinds, deals, log=log, **options)


def entries(log):
    lines = [line.split(",") for line in log.read_text().splitlines() if not line.startswith("#")]
    return [(int(seed), status) for seed, status in lines]


def verdicts(seeds):
    return [(n, llk.solve(llk.deal(4, 6, 12, seed=n, solvable=False)).status) for n in seeds]


def test_the_log_holds_each_seed_once_however_the_runs_overlap(log):
    for seed, deals in (10, 30), (10, 30), (60, 20), (-5, 100), (20, 5):
        assert survey(log, deals, seed=seed) == survey(None, deals, seed=seed)
    assert sorted(entries(log)) == verdicts(range(-5, 95))


def test_only_unknown_deals_are_retried_and_only_under_a_higher_limit(log):
    def run(steps):
        before = len(entries(log)) if log.exists() else 0
        counts = llk.survey(8, 18, 36, 100, time_limit=None, work_limit=steps, log=log)
        return counts, entries(log)[before:]

    first, all_deals = run(500)
    assert run(500) == run(1) == (first, [])
    second, retried = run(3000)
    assert second == llk.survey(8, 18, 36, 100, time_limit=None, work_limit=3000)
    assert sorted(n for n, _ in retried) == sorted(n for n, was in all_deals if was == "unknown")
    assert 0 < second.unknown < first.unknown
    assert run(3000) == run(2000) == (second, [])
    third, retried = run(None)
    assert third == llk.survey(8, 18, 36, 100) and len(retried) == second.unknown
    assert run(1) == (third, [])


def test_a_deal_left_unknown_under_a_lower_limit_than_the_headers_is_retried(log):
    survey(log, 5)
    assert survey(log, 20, work_limit=0).unknown
    assert survey(log, 20) == survey(None, 20)


def test_a_log_that_is_cut_anywhere_resumes(log):
    survey(log, 3, time_limit=20)
    expected, whole = survey(log, 6), log.read_bytes()
    for length in [*range(4), *range(4, len(whole) - 70, 23), *range(len(whole) - 70, len(whole))]:
        log.write_bytes(whole[:length])
        assert survey(log, 6) == expected and sorted(entries(log)) == verdicts(range(6))


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("version", [1, 2])
def test_the_samples_are_believed_however_an_editor_saved_them(log, version, start, line_end):
    sample = (SAMPLES / f"survey-v{version}.csv").read_bytes() + b"\n9,unknown\n9,unknown"
    log.write_bytes(saved := start + sample.replace(b"\n", line_end))
    solved, unsolvable, _ = survey(None, 9)
    assert survey(log, 10, kinds=36) == (solved, unsolvable, 1)
    assert log.read_bytes() == saved + b"\n"


def test_a_released_log_takes_the_new_version_when_it_first_needs_it(log, caplog):
    def version():
        return json.loads(log.read_text().splitlines()[0].removeprefix("#"))["version"]

    log.write_bytes((SAMPLES / "survey-v1.csv").read_bytes() + b"9,unknown\n")
    assert survey(log, 11).unknown == 1 and version() == 1
    assert "llk 0.1.0 started this log" in caplog.text
    assert survey(log, 11, time_limit=20) == survey(None, 11) and version() == 2


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"kinds": 12', '"kinds": 6', "kinds 6, not 12"),
        ('"outside": true', '"outside": false', '"outside": false'),
        ('"version": 2', '"version": 3', "newer llk"),
        ('"work_limit": null', '"work_limit": "x"', "limits on line 1"),
        ("# {", "1 2", "not a survey log"),
        ("llk-survey", "llk-game", "this is a saved game"),
        ("\n0,", "\nzero,", "is not a seed and a verdict"),
        ("5,sol", "my notes", "line 7 is not a seed"),
        ("5,sol", "5" * (1 << 22), "line 7 is too long"),
    ],
    ids=lambda text: text[:20],
)
def test_another_log_is_refused_and_left_as_it_is(log, old, new, why):
    survey(log, 5)
    log.write_text(text := (log.read_text() + "5,sol").replace(old, new))
    with pytest.raises(llk.BoardError, match=rf"log\.csv: .*{why}"):
        survey(log, 9)
    assert log.read_text() == text


@pytest.mark.parametrize("text", ["11", "1,1", "# my notes", " "])
def test_a_file_of_one_short_line_is_not_taken_for_a_torn_log(log, text):
    log.write_text(text)
    with pytest.raises(llk.BoardError, match="not a survey log"):
        survey(log, 1)
    assert log.read_text() == text


def test_a_second_survey_on_a_log_is_refused_by_name(log):
    class Intruding(ThreadPoolExecutor):
        def submit(self, *arguments):
            with pytest.raises(llk.BoardError, match=r"log\.csv: another survey"):
                survey(log, 5, seed=100)
            return super().submit(*arguments)

    with Intruding(1) as executor:
        survey(log, 3, executor=executor)
    assert sorted(entries(log)) == verdicts(range(3)) and [*log.parent.iterdir()] == [log]


def test_a_log_that_cannot_be_locked_is_still_written(log, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    assert survey(log, 3) == survey(None, 3) and sorted(entries(log)) == verdicts(range(3))
