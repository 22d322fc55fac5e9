"""Surveys on a real Dask cluster, on loopback."""

import json
import logging
import os
import signal
import socket
import sys
import time

import pytest

import llk
from llk._cli.cluster import _dask_silenced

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
        survey = start(f"survey 8x18 --deals 4000 --json --scheduler {cluster.scheduler_address}")
        assert "has no workers" in survey.stderr.readline()
        cluster.scale(1)
        wait_until(lambda: any(client.processing().values()), survey)
        (victim,) = client.run(os.getpid).values()
        os.kill(victim, signal.SIGKILL)
        assert counts_in(survey.communicate()[0]) == llk.survey(8, 18, 36, 4000)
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


def test_a_restart_of_the_cluster_is_named(start):
    with (
        distributed.LocalCluster(n_workers=1, **LOOPBACK) as cluster,
        distributed.Client(cluster) as client,
    ):
        survey = start(f"survey 8x18 --deals {10**9} --scheduler {cluster.scheduler_address}")
        wait_until(lambda: any(client.processing().values()), survey)
        client.restart(wait_for_workers=False)
        last_line = survey.communicate()[1].splitlines()[-1]
        assert survey.returncode == 2 and "deals: the work was cancelled, as it is" in last_line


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
    assert out, err
    assert (survey.returncode, sum(counts_in(out))) == (2, judged)
    assert [line for line in err.splitlines() if "no workers" not in line] == [
        f"llk: stopped after {judged:,} of {10**9:,} deals: the scheduler at {address} is gone"
    ]


@pytest.mark.parametrize(
    ("scheme", "listens", "why"),
    [("tcp", False, "no reply"), ("tcp", True, "no reply"), ("tls", True, "needs certificates")],
)
def test_a_port_with_no_scheduler_is_explained(run, monkeypatch, scheme, listens, why):
    monkeypatch.setattr("llk._cli.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:  # ours; when it listens, it is as mute as a dashboard
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
        status, _, err = run(f"survey 4x4 --scheduler {address}")
    assert status == 2 and len(err.splitlines()) == 1 and address in err and why in err


def test_without_dask(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("survey 4x4 --scheduler 127.0.0.1:1")
    assert status == 2 and "[dask]" in err


def test_only_dask_is_silenced_and_only_meanwhile(caplog):
    before = logging.getLogger("distributed").handlers
    with _dask_silenced():
        logging.getLogger("distributed.client").error("theirs")
        logging.getLogger("mine").error("mine")
    assert caplog.messages == ["mine"] and logging.getLogger("distributed").handlers == before
