import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Game

# An unforeseen error must fail the test, not be turned into a polite message.
os.environ["TUXWAR_DEBUG"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def game(tmp_path):
    """A campaign on the proving ground, at turn 2, with a few units on each side."""
    deploy = {"monarchists": {"0708": ["IN-4", "AR-3"], "Luborz": ["MK-2"]}, "republicans": {"0908": ["IN-4"]}}
    return Game.on_ground(tmp_path, deploy)
