from typing import Annotated, ClassVar

from msgspec import Struct

from tuxwar_pbem.game.formats import FORMAT, Since, as_stored


class Old(Struct, frozen=True):
    cv: int
    why: Annotated[str, Since(2)] = ""
    by: Annotated[dict[str, int], Since(2)] = {}


class New(Struct, frozen=True):
    since: ClassVar[int] = 2


def test_an_older_format_keeps_all_but_the_fields_and_events_that_came_later():
    events = {"turn": (Old(3, "starved", {"a": 1}), New())}
    assert as_stored(events, 1) == {"turn": (Old(3),)}
    assert as_stored(events, FORMAT) == events
