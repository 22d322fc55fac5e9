"""Surveys on a real Dask cluster."""

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import llk

DEALS = 30_000


def test_counts_survive_the_death_of_a_worker(python):
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        victim = min(client.run(os.getpid).values())
        arguments = f"survey 8x18 --deals {DEALS} --json --scheduler {cluster.scheduler_address}"
        with ThreadPoolExecutor(1) as thread:
            survey = thread.submit(python, "-m", "llk", *arguments.split())
            while not all(client.processing().values()):
                assert not survey.done(), survey.result().stderr
                time.sleep(0.01)
            os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
            report = json.loads(survey.result().stdout)
        assert victim not in client.run(os.getpid).values()
    counts = report["solved"], report["unsolvable"], report["unknown"]
    assert counts == llk.survey(8, 18, 36, DEALS)


@pytest.mark.parametrize("dask", ["installed", "missing"])
def test_a_cluster_that_cannot_be_used_is_explained(python, dask):
    hide = "sys.modules['distributed'] = None;" * (dask == "missing")
    program = f"import sys; {hide} from llk._cli import main; exit(main())"
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        address = "tcp://127.0.0.1:{1}".format(*deaf.getsockname())
        result = python("-c", program, "survey", "4x4", "--scheduler", address)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert ("[dask]" if dask == "missing" else "no Dask scheduler") in result.stderr
