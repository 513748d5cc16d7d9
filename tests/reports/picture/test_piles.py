"""What stands in one place on a map."""

from tuxwar_pbem.reports.picture.piles import Pile
from tuxwar_pbem.reports.picture.scene import OPEN_BATTLE


def test_a_crowded_place_does_not_count_its_open_battle_as_an_order():
    remarks = [[], [OPEN_BATTLE], ["Repair", OPEN_BATTLE]]
    assert [Pile(remarks=each).remarks_in_brief for each in remarks] == [[], ["Open battle"], ["1 order"]]
