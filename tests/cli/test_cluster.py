"""Surveys on a real Dask cluster, on loopback."""

import json
import os
import signal
import socket
import time

import pytest

import llk

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals")

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
ENDLESS = "survey 60x60 --kinds 254 --gravity in --time-limit none"  # no deal gets a verdict


def wait_until(condition, process=None):
    deadline = time.monotonic() + 120  # only turns a hang into a failure
    while not condition():
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.02)


def counts_in(out):
    report = json.loads(out)
    return report["solved"], report["unsolvable"], report["unknown"]


def test_a_survey_says_that_it_waits_for_workers_and_survives_the_death_of_one(start):
    with (
        distributed.LocalCluster(n_workers=0, **LOOPBACK) as cluster,
        distributed.Client(cluster) as client,
    ):
        survey = start(f"survey 8x18 --deals 8000 --json --scheduler {cluster.scheduler_address}")
        assert "has no workers" in survey.stderr.readline()
        cluster.scale(1)
        wait_until(lambda: any(client.processing().values()), survey)
        (victim,) = client.run(os.getpid).values()
        os.kill(victim, signal.SIGKILL)
        assert counts_in(survey.communicate()[0]) == llk.survey(8, 18, 36, 8000)
        assert victim not in client.run(os.getpid).values()


def test_ctrl_c_frees_the_workers_even_in_the_middle_of_a_deal(start):
    with (
        distributed.LocalCluster(n_workers=1, **LOOPBACK) as cluster,
        distributed.Client(cluster) as client,
    ):

        def is_busy():
            return any(client.run(lambda dask_worker: dask_worker.state.executing_count).values())

        survey = start(f"{ENDLESS} --deals 50 --scheduler {cluster.scheduler_address}")
        wait_until(is_busy, survey)
        survey.send_signal(signal.SIGINT)
        assert survey.communicate() == ("", "llk: stopped after 0 of 50 deals\n")
        assert survey.returncode == 130
        wait_until(lambda: not is_busy())


@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_scheduler_that_is_gone_gives_one_line_and_the_counts_so_far(start, tmp_path, how):
    where, log = tmp_path / "scheduler.json", tmp_path / "log.csv"
    private = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    scheduler = start(f"scheduler {private} --port 0 --scheduler-file {where.name}", "dask")
    wait_until(lambda: where.exists() and where.read_text().rstrip().endswith("}"), scheduler)
    address = json.loads(where.read_text())["address"]
    start(f"worker {address} {private} --no-nanny --nthreads 1 --local-directory .", "dask")
    survey = start(f"survey 8x18 --deals {10**9} --json --log {log.name} --scheduler {address}")
    wait_until(lambda: log.exists() and log.stat().st_size > 1000, survey)
    scheduler.send_signal(getattr(signal, how))
    out, err = survey.communicate()
    judged = len(log.read_text().splitlines()) - 1
    assert (survey.returncode, sum(counts_in(out))) == (2, judged)
    assert [line for line in err.splitlines() if "no workers" not in line] == [
        f"llk: stopped after {judged:,} of {10**9:,} deals: the scheduler at {address} is gone"
    ]


@pytest.mark.parametrize("dask", ["installed", "missing"])
def test_a_cluster_that_cannot_be_used_is_explained(python, dask):
    hide = "sys.modules['distributed'] = None;" * (dask == "missing")
    hurry = "cluster.CONNECT_SECONDS = 0.2"
    program = f"import sys; {hide} from llk._cli import cluster, main; {hurry}; exit(main())"
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        address = "tcp://127.0.0.1:{1}".format(*deaf.getsockname())
        result = python("-c", program, "survey", "4x4", "--scheduler", address)
    assert result.returncode == 2 and len(result.stderr.splitlines()) == 1
    assert ("[dask]" if dask == "missing" else "no Dask scheduler") in result.stderr
