"""`llk survey` and its log."""

import json
import os
import signal
import time
from importlib.metadata import version
from pathlib import Path

import pytest

import llk
from llk._solver.rating.rates import wilson_interval

SURVEY = "survey 4x6 --kinds 12 --json --log log.csv"


def test_survey(run):
    report = json.loads(run("survey 4x6 --kinds 12 --deals 300 --seed 2 --json")[1])
    counts = llk.survey(4, 6, 12, 300, seed=2)
    assert (report["solved"], report["unsolvable"], report["unknown"]) == counts
    low, high = report["intervals"]["solved"]
    assert low < report["shares"]["solved"] == counts.solved / 300 < high
    assert f"{counts.solved / 300:.2%}" in run("survey 4x6 --kinds 12 --deals 300 --seed 2")[1]


def test_wilson_intervals():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def counts_in(out):
    report = json.loads(out)
    return report["solved"], report["unsolvable"], report["unknown"]


def logged():
    lines = Path("log.csv").read_text().splitlines()[1:]
    return sorted((int(seed), status) for seed, status in (line.split(",") for line in lines))


def verdicts(seeds):
    return [(n, llk.solve(llk.deal(4, 6, 12, seed=n, solvable=False)).status) for n in seeds]


def test_the_json_holds_all_that_repeats_the_run(run):
    flags = "--gravity in --middle first --no-outside --max-turns 3 --work-limit 300 --seed 5"
    report = json.loads(run(f"survey 5x8 --kinds 10 --deals 99 --json {flags}")[1])
    assert report["version"] == version("llk")
    assert llk.Rules(**report["rules"]) == llk.Rules(3, False, "in", "first")
    names = ["rows", "cols", "kinds", "deals", "seed", "time_limit", "work_limit"]
    again = llk.survey(**{name: report[name] for name in names}, rules=llk.Rules(**report["rules"]))
    assert again.unknown and again._asdict().items() <= report.items()


def test_the_log_holds_each_seed_once_however_the_runs_overlap(run):
    for seed, deals in (10, 30), (10, 30), (60, 20), (-5, 100), (20, 5):
        out = run(f"{SURVEY} --seed={seed} --deals {deals}")[1]
        assert counts_in(out) == llk.survey(4, 6, 12, deals, seed=seed)
    assert logged() == verdicts(range(-5, 95))


def test_a_log_that_is_cut_anywhere_resumes(run):
    expected = counts_in(run(f"{SURVEY} --deals 12")[1])
    whole = Path("log.csv").read_bytes()
    for length in [0, *range(whole.index(b"\n") + 1, len(whole), 7)]:
        Path("log.csv").write_bytes(whole[:length])
        assert counts_in(run(f"{SURVEY} --deals 12")[1]) == expected
        assert logged() == verdicts(range(12))


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_sample_log_is_believed_and_each_seed_counts_once(run, line_end):
    sample = (Path(__file__).parents[1] / "samples/survey-v1.csv").read_bytes()
    Path("log.csv").write_bytes((sample + b"9,unknown\n\n" * 2).replace(b"\n", line_end))
    solved, unsolvable, _ = llk.survey(4, 6, 12, 9)
    assert counts_in(run(f"{SURVEY} --deals 10")[1]) == (solved, unsolvable, 1)


@pytest.mark.parametrize(
    ("flags", "old", "new", "why"),
    [
        ("--kinds 6", "", "", "kinds 12, not 6"),
        ("--no-outside", "", "", '"outside": false'),
        ("--time-limit 1", "", "", "time_limit 10.0, not 1.0"),
        ("--time-limit 10 --work-limit 9", "", "", "work_limit null, not 9"),
        ("", '"version": 1', '"version": 2', "newer llk"),
        ("", "# {", "1 2", "not a survey log"),
        ("", "llk-survey", "llk-game", "not a file that llk saved"),
        ("", "\n0,", "\nzero,", "is not a seed and a verdict"),
    ],
)
def test_another_log_is_refused_and_left_as_it_is(run, flags, old, new, why):
    run(f"{SURVEY} --deals 5")
    Path("log.csv").write_text(text := Path("log.csv").read_text().replace(old, new) + "5,sol")
    status, out, err = run(f"{SURVEY} {flags}")
    assert (status, out) == (2, "") and err.startswith("llk: log.csv: ") and why in err
    assert Path("log.csv").read_text() == text


def test_a_log_of_another_release_resumes_with_a_note(run):
    run(f"{SURVEY} --deals 5")
    Path("log.csv").write_text(Path("log.csv").read_text().replace(version("llk"), "0.0.1"))
    status, _, err = run(f"{SURVEY} --deals 9")
    assert status == 0 and "llk 0.0.1" in err and len(logged()) == 9


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_survey_keeps_what_it_found(run, start, how):
    survey = start(f"{SURVEY} --deals {10**12}")
    while not os.path.exists("log.csv") or os.path.getsize("log.csv") < 1000:
        assert survey.poll() is None
        time.sleep(0.01)
    survey.send_signal(getattr(signal, how))
    out, err = survey.communicate()
    if how == "SIGINT":
        judged = len(logged())
        assert (survey.returncode, sum(counts_in(out))) == (130, judged)
        assert err == f"llk: stopped after {judged:,} of {10**12:,} deals\n"
    assert counts_in(run(f"{SURVEY} --deals 3000")[1]) == llk.survey(4, 6, 12, 3000)
