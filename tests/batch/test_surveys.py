"""`survey`, however its seeds are shared out."""

import multiprocessing
import pickle
import threading
from collections import Counter
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import pytest

import llk
from llk._batch import judging
from llk._batch.seeds import without
from llk._batch.surveys import SurveyRun
from llk._batch.workers import Stop
from llk._dealing.deals import uniform_stack
from llk._support.arguments import Limits


def test_a_survey_counts_its_seeds_however_it_is_split():
    deals = (llk.deal(4, 6, 12, seed=seed, solvable=False) for seed in range(7, 507))
    counts = Counter(llk.solve(board).status for board in deals)
    expected = llk.Survey(counts["solved"], counts["unsolvable"], 0)
    assert expected.unsolvable and llk.survey(4, 6, 12, 500, seed=7) == expected
    assert llk.survey(4, 6, 12, 500, seed=7, workers=1) == expected
    with ThreadPoolExecutor(3) as executor:
        assert llk.survey(4, 6, 12, 500, seed=7, executor=executor) == expected
    assert llk.survey(4, 6, 12, 0) == (0, 0, 0)


def test_a_process_pool_gives_the_same_counts():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert llk.survey(4, 6, 12, 500, executor=executor) == llk.survey(4, 6, 12, 500)


@pytest.mark.parametrize("first", [-20, 2**64 - 20, 2**70])
def test_a_survey_deals_the_boards_of_deal(first):
    seeds = range(first, first + 40)
    deals = [llk.deal(3, 4, 5, seed=seed, solvable=False).to_array().tolist() for seed in seeds]
    assert uniform_stack((3, 4), 5, seeds).tolist() == deals


def test_a_work_limit_gives_the_verdicts_of_solve():
    rules, limits = llk.Rules(gravity="left"), {"time_limit": None, "work_limit": 3000}
    deals = (llk.deal(6, 8, 12, seed=seed, rules=rules, solvable=False) for seed in range(200))
    counts = Counter(llk.solve(board, **limits).status for board in deals)
    assert counts["solved"] and counts["unknown"]
    assert Counter(llk.survey(6, 8, 12, 200, rules=rules, **limits)._asdict()) == counts


def test_chunks_shrink_to_what_fits_their_time_and_lose_no_seed(monkeypatch):
    monkeypatch.setattr(judging, "SECONDS_A_CHUNK", -1.0)
    judged, sent = [], []

    class Recording(ThreadPoolExecutor):
        def submit(self, work, chunk):
            sent.append(len(chunk))
            return super().submit(work, chunk)

    setting = judging.Setting(4, 6, 12, llk.Rules(), Limits(10))
    with Recording(2) as pool:
        seeds = [range(600), range(0), range(900, 940)]
        judging.judge_seeds(setting, seeds, lambda *part: judged.append(part), pool, Stop())
    assert {len(verdicts) for _, verdicts in judged} == {1}
    assert sorted(seed for seed, _ in judged) == [*range(600), *range(900, 940)]
    assert sent[0] == 10 and max(sent[64:]) <= 2


def test_a_search_that_is_stopped_gives_no_verdict():
    stop, judged = Stop(), []
    threading.Timer(0.1, stop.request).start()
    setting = judging.Setting(60, 60, 254, llk.Rules(gravity="in"), Limits(1000))
    judging.judge_seeds(setting, [range(9)], lambda _, part: judged.extend(part), 2, stop)
    assert judged == []


def test_the_copies_of_a_stop_in_one_process_are_requested_together():
    stop = Stop()
    first, second, other = (pickle.loads(pickle.dumps(sent)) for sent in (stop, stop, Stop()))
    first.request()
    assert second.requested and not other.requested


def test_bad_surveys():
    with pytest.raises(llk.BoardError, match="pairs"):
        llk.survey(3, 3, 2, 10)
    with pytest.raises(ValueError, match="work_limit"):
        llk.survey(4, 4, 2, 10, work_limit=-1)
    with pytest.raises(TypeError, match="Executor"):
        llk.survey(4, 4, 2, 10, executor=2)
    with pytest.raises(ValueError, match="workers"):
        llk.survey(4, 4, 2, 10, workers=0)
    with ThreadPoolExecutor(1) as pool, pytest.raises(ValueError, match="its own workers"):
        llk.survey(4, 4, 2, 10, workers=2, executor=pool)


def test_the_interval_allows_for_unknown_deals_going_either_way():
    assert llk.Survey(50, 50, 0).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert llk.Survey(50, 0, 50).interval == pytest.approx((0.4038, 1), abs=1e-4)
    assert llk.Survey(0, 50, 50).interval == pytest.approx((0, 0.5962), abs=1e-4)
    assert llk.Survey(0, 0, 0).interval == (0, 1)


def test_a_stopped_survey_allows_for_the_slow_deals_that_quick_ones_overtook():
    run = SurveyRun(4, 6, 12, 1000, 0, None, None, None)
    run._count(0, bytes(30))
    run._count(80, bytes(20))
    assert (run.counts, run.interval) == ((50, 0, 0), llk.Survey(50, 0, 50).interval)


def test_ranges_of_seeds_subtract_as_sets_do(rng):
    for _ in range(500):
        cuts = sorted(rng.sample(range(-20, 20), 2 * rng.randrange(5)))
        seeds = list(map(range, cuts[::2], cuts[1::2]))
        starts = rng.choices(range(-25, 25), k=rng.randrange(8))
        others = [range(start, start + rng.randrange(12)) for start in starts]
        left = [seed for part in without(seeds, others) for seed in part]
        assert left == sorted(set().union(*seeds).difference(*others))


def test_work_that_an_executor_cancels_ends_the_survey_with_the_reason():
    class Restarted(Executor):
        def submit(self, *_):
            (future := Future()).cancel()
            return future

    with pytest.raises(CancelledError, match="restarted or shut down"):
        llk.survey(4, 4, 4, 10, executor=Restarted())
