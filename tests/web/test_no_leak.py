"""Whatever a seat cannot know may change, and not a byte that its link gives changes with it."""

import shutil
import zlib
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from tests.fog.test_no_leak import FOUR_SIDES_WITH_PAUSES, PLACES_WITH_PAUSES, TWO_SIDES, pairs
from tests.support.playing import CliGame, tuxwar
from tests.support.serving import give_links, serving
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.umpire.delivery.report_files import open_next_turn
from tuxwar_pbem.umpire.online import seeing
from tuxwar_pbem.web import seat, umpire


def all_that_is_served(blank, parent, turn, side):
    """Every route, asked well and badly, before a turn, in its first pause, while it is held and after it."""
    game, number = CliGame(shutil.copytree(blank, parent / "spring")), turn.after.turn
    with folder.changing(game.folder) as campaign:
        open_next_turn(campaign, replace(campaign.record(), state=turn.before))
        campaign.commit()
    mine = sheet_text(turn.sheets[side])
    bad = f"side: {side}\nturn: {number}\norders: [{{units: IN88, move: Nowhere}}, {{units: IN-4}}]"
    forms = [{"question": "x", "option": "fight"}, {"battle": "x"}]
    with serving(game.folder) as site:

        def everything():
            for method, path in {**seat.PRACTICE, **umpire.HANDLERS}:
                for body in ["side: [", *forms, bad, mine] if method == "POST" else [None]:
                    yield site.ask(side, path.format(turn=number - 1, seat=side), body, None)

        for other in turn.sheets.keys() - {side}:
            tuxwar("submit", game.folder, game.file(sheet_text(turn.sheets[other])), status=None)
        served = list(everything())
        tuxwar("run", game.folder)
        served += everything() if game.status["questions"] else ()
        while asked := game.status["questions"]:
            tuxwar(
                *(
                    ["run", game.folder, "--force"]
                    if asked[0]["side"]
                    else ["result", game.folder, "--automatic", "all"]
                )
            )
        served += everything()
        tuxwar("release", game.folder)
        served += everything()
        assert site.complaints == []
    return served


def served_twice(tmp_path, monkeypatch, name, options):
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    side, *twins = next(
        (side, turn, twin)
        for side, turn, twin in pairs(name, options, range(20))
        if turn.view(side).encounters and not turn.after.world.ending
    )
    blank = CliGame(tmp_path / "spring", "--scenario", name, "--seed", twins[0].seed)
    blank.settle(battles=str(options.battles), choices=str(options.choices), hold_reports="yes")
    give_links(blank.folder)
    return [all_that_is_served(blank.folder, tmp_path / str(n), each, side) for n, each in enumerate(twins)]


@pytest.mark.parametrize("game", [TWO_SIDES, FOUR_SIDES_WITH_PAUSES, PLACES_WITH_PAUSES], ids=["two", "four", "places"])
def test_pages_verdicts_errors_and_headers_are_the_same(tmp_path, monkeypatch, game):
    one, other = served_twice(tmp_path, monkeypatch, *game)
    assert {reply.status for reply in one} == {200, 400, 404, 409}
    assert [n for n, (first, second) in enumerate(zip(one, other, strict=True)) if first != second] == []


def test_a_leak_in_the_script_s_data_alone_is_caught(tmp_path, monkeypatch):
    def leaky(campaign, *args, **options):
        digest = zlib.crc32(repr(campaign.record().state.units).encode())
        return replace(honest(campaign, *args, **options), game=str(digest))

    honest = seeing.situation_of
    monkeypatch.setattr(seeing, "situation_of", leaky)
    one, other = served_twice(tmp_path, monkeypatch, *PLACES_WITH_PAUSES)
    assert one != other
