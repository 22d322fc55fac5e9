"""`llk survey` ."""

import json
import os
import signal
import time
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


def test_the_json_holds_all_that_repeats_the_run(run):
    flags = "--gravity in --middle first --no-outside --max-turns 3 --work-limit 300 --seed 5"
    report = json.loads(run(f"survey 5x8 --kinds 10 --deals 99 --json {flags}")[1])
    assert report["version"] == llk.__version__
    assert llk.Rules(**report["rules"]) == llk.Rules(3, False, "in", "first")
    names = ["rows", "cols", "kinds", "deals", "seed", "time_limit", "work_limit"]
    again = llk.survey(**{name: report[name] for name in names}, rules=llk.Rules(**report["rules"]))
    assert again.unknown and again._asdict().items() <= report.items()


def test_the_command_and_the_function_share_a_log(run):
    first = llk.survey(4, 6, 12, 30, time_limit=None, work_limit=0, log="log.csv")
    second = counts_in(run(f"{SURVEY} --deals 30 --workers 1")[1])
    assert first.unknown and second == llk.survey(4, 6, 12, 30)
    assert llk.survey(4, 6, 12, 30, work_limit=0, log="log.csv") == second
    status, out, err = run(f"{SURVEY} --no-outside")
    assert (status, out) == (2, "") and err.startswith("llk: log.csv: it logs a survey with rules")


def test_the_share_that_is_solvable_comes_first_and_allows_for_unknown_deals(run):
    hurried = "survey 8x18 --deals 200 --work-limit 1000"
    counts = llk.survey(8, 18, 36, 200, time_limit=None, work_limit=1000)
    low, high = json.loads(run(f"{hurried} --json")[1])["solvable"]
    assert counts.unknown > 20 and (low, high) == counts.interval
    assert low < llk.survey(8, 18, 36, 200).solved / 200 < high
    assert run(hurried)[1].startswith(f"{low:.2%} to {high:.2%} are solvable")


@pytest.mark.parametrize("command", ["survey 6x8 --deals 1", "stress 6x8", "deal 6x8"])
def test_commands_report_the_kinds_that_they_dealt(run, command):
    assert "24 kinds of 2 tiles" in "".join(run(command)[1:])
    if command != "deal 6x8":
        assert "4 kinds of 6 tiles and 6 kinds of 4 tiles" in run(f"{command} --kinds 10")[1]
        report = json.loads(run(f"{command} --json")[1])
        assert (report["kinds"], report["tiles_of_each_kind"]) == (24, [2] * 24)


def test_a_survey_and_its_log_take_a_map(run):
    expected = llk.survey(4, 6, 12, 40, rules=llk.Rules(gravity="DU+RR.LLL"))
    for deals in (20, 40):
        out = run(f"{SURVEY} --deals {deals} --gravity DU+RR.LLL")[1]
    assert counts_in(out) == expected and len(logged()) == 40
    assert "Rules: gravity DU\n" in run("survey 4x6 --deals 1 --gravity DU")[1]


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
