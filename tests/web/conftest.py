import shutil

import pytest

from tests.support.playing import MON, REP
from tests.support.post import MailGame
from tests.support.serving import serving

FACING = {MON: {"0708": ["IN-4", "AR-3"]}, REP: {"0808": ["IN-4"]}}


@pytest.fixture(scope="session")
def facing(tmp_path_factory):
    return MailGame.started(tmp_path_factory.mktemp("facing"), FACING).folder


@pytest.fixture
def game(facing, tmp_path):
    """A campaign by mail at turn 2, with two forces side by side."""
    return MailGame(shutil.copytree(facing, tmp_path / "spring"))


@pytest.fixture
def site(game):
    with serving(game.folder) as served:
        yield served
