"""The player's folder on a file system that cannot lock."""

import errno
import os

import pytest

import llk
from llk._game.profile import Profile

fcntl = pytest.importorskip("fcntl")
pytestmark = pytest.mark.filterwarnings("ignore:flock not supported")


@pytest.fixture(params=[errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP], autouse=True)
def without_flock(request, home, monkeypatch):
    def flock(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", flock)
    home.mkdir()
    for name in ("campaign.lock", "times.lock"):  # as an earlier run left them
        (home / name).touch()
        os.utime(home / name, (1, 1))


def test_the_campaign_and_the_times_are_saved():
    profile = Profile()
    assert profile.claim_campaign() and profile.read_campaign() is None
    for level in (2, 3):
        profile.write_campaign(llk.Game(level))
        profile.merge_best_times({level: 5.0})
    profile.release_campaign()
    assert (Profile().read_campaign().level, Profile().read_best_times()) == (3, {2: 5.0, 3: 5.0})


def test_a_second_window_cannot_set_the_campaign_back():
    first, second = Profile(), Profile()
    assert first.claim_campaign()
    second.claim_campaign()
    first.write_campaign(llk.Game(7))
    if second.has_campaign:
        with pytest.raises(llk.BoardError, match="another window"):
            second.write_campaign(llk.Game(1))
    assert not second.has_campaign and second.read_campaign().level == 7
