"""A report opens with what matters, and does not restate an order that simply happened."""

import pytest
from msgspec.structs import replace

from tests.support.markup import Page, squeezed
from tests.support.random_games import turns
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game import news
from tuxwar_pbem.game.view import Post, Ruling
from tuxwar_pbem.reports.files import files_of
from tuxwar_pbem.reports.ground.fronts import MOST_FRONTS, REACH, fronts_of
from tuxwar_pbem.reports.pages import mail_page
from tuxwar_pbem.reports.picture.window import Window
from tuxwar_pbem.reports.receipt import rulings_of
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import report_of


@pytest.fixture(scope="module")
def views():
    return [
        view_of(turn.rules, turn.after, turn.events, side, Post(rulings=rulings_of(turn.checked[side])))
        for name in ("tux-war", "bronze-sea")
        for turn in turns(name, 1, 8, bot=opponent_sheet)
        for side in turn.after.world.relations.keys() & turn.checked.keys()
        if turn.after.turn > 0
    ]


def forms(view):
    files = files_of(Templates(), view, "", b"")
    mail = mail_page(Templates(), view, "map")
    return squeezed(files["report.txt"].decode()), Page(files["report.html"]).words, Page(mail).words


def test_routine_orders_are_one_line_and_the_rest_keep_their_own(views):
    view = next(view for view in views if {order.routine for order in report_of(view).orders} == {True, False})
    report = report_of(view)
    for words in forms(view):
        assert report.folded in words
        assert all((squeezed(order.text) in words) != order.routine for order in report.orders)


def test_an_order_to_hold_says_that_its_unit_fought(views):
    def unmoved(view):
        busy = {unit for e in view.events if isinstance(e, news.Moved | news.Tasked) for unit in e.units}
        for met in view.encounters:
            fought = [each.id for each in met.battle.fighters if each.fought] if met.battle else []
            yield from ((view, met.hex, unit) for unit in met.units if unit in fought and unit not in busy)

    view, place, unit = next(each for view in views for each in unmoved(view))
    (order,) = report_of(replace(view, post=Post(rulings=(Ruling(3, "Hold.", True, (unit,)),)))).orders
    assert order.outcome[0] == f"{unit} fought in the battle at {view.rules.map.label(place)}." and not order.routine


def test_cities_battles_and_losses_lead_and_the_initiative_waits(views):
    for view in views:
        report = report_of(view)
        lead = " ".join(report.lead)
        assert "had the initiative" not in lead and "had the initiative" in " ".join(report.asides[-2:])
        assert all(story.headline in report.lead for story in report.stories if story.battle)
        assert all(e.unit in lead for e in view.events if isinstance(e, news.Lost) and not e.after)
        changed = [e.hex for e in view.events if isinstance(e, news.ChangedHands) and view.side in (e.was, e.now)]
        assert all(place in lead for place in changed)


def test_a_game_nearly_lost_comes_before_the_news(views):
    view = views[0]
    enemy = next(side for side in view.world.relations if side != view.side)
    view = replace(view, world=replace(view.world, owners=dict.fromkeys(view.world.owners, enemy)))
    for words in forms(view):
        assert words.index("more to win") < words.lower().index("what happened")


def test_the_fronts_hold_the_fighting_and_each_fits_a_phone(views):
    for view in views:
        fronts, board = fronts_of(view), view.rules.map
        battles = {met.hex for met in view.encounters if met.battle}
        assert 1 <= len(fronts) <= MOST_FRONTS
        assert len(battles) > MOST_FRONTS or battles <= {place for front in fronts for place in front.places}
        for front in fronts:
            window = Window.around(board, front.places)
            assert all(map(window.shows, front.places)) and window.columns <= 2 * REACH + 1
