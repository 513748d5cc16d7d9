"""The routes of the umpire's link. Each does what a command does."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.responses import HTMLResponse, Response

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.words import printable
from tuxwar_pbem.reading.sheets import MOST_CHARACTERS
from tuxwar_pbem.umpire.desk import items, ruling
from tuxwar_pbem.umpire.online import Declined, Outdated, umpiring
from tuxwar_pbem.umpire.turns import open_battles, running, tabletop
from tuxwar_pbem.web.calls import Call, Handlers, NoSuchPage, said
from tuxwar_pbem.web.seat import rules


class _Ruling(Struct):
    item: int
    act: Literal["answer", "rule", "dismiss"]
    text: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""


class _Run(Struct):
    turn: int
    force: bool = False


class _Result(Struct):
    place: str
    act: Literal["enter", "automatic", "postpone"]
    form: str = ""


def _home(call: Call) -> Response:
    return HTMLResponse(call.folder.read(umpiring.umpire_page))


def _turn(call: Call) -> int:
    if (turn := call.folder.read(umpiring.turns_by_name).get(call.path["turn"])) is None:
        raise NoSuchPage
    return turn


def _log(call: Call) -> Response:
    turn = _turn(call)
    return HTMLResponse(call.folder.read(lambda campaign: umpiring.log_page(campaign, turn)))


def _map(call: Call) -> Response:
    turn = _turn(call)
    if (picture := call.folder.read(lambda campaign: umpiring.log_map(campaign, turn, call.path.get("seat")))) is None:
        raise NoSuchPage
    return Response(picture, media_type="image/png")


def _desk(call: Call) -> Response:
    form = call.form(_Ruling)
    if not (text := printable(form.text.strip())) and form.act != "dismiss":
        raise Declined("Write what the player is to be told.")
    with call.changing() as campaign:
        if form.act == "rule":
            item, _ = ruling.rule(campaign, form.item, text)
        else:
            item = (ruling.answer if form.act == "answer" else ruling.dismiss)(campaign, form.item, text)
        campaign.commit()
    return said(f"Item {item.id} is {item.closed}, and {item.seat if items.notice_of(item) else 'nobody'} is told.")


def _need_turn(campaign: Campaign, turn: int) -> None:
    """So that a page which was left open, or a second press, cannot run the turn after."""
    if turn != campaign.head.turn + 1:
        raise Outdated(f"Turn {turn} is no longer the next, so nothing was done. Load the page again.")


def _run(call: Call) -> Response:
    form = call.form(_Run)
    with call.changing() as campaign:
        _need_turn(campaign, form.turn)
        record = running.run_turn(campaign, force=form.force)
        campaign.commit()
    return said(f"Turn {form.turn} is {'played' if record else 'paused, for choices or tabletop battles'}.")


def _release(call: Call) -> Response:
    form = call.form(_Run)
    with call.changing() as campaign:
        _need_turn(campaign, form.turn)
        running.release(campaign)
        campaign.commit()
    return said(f"The reports of turn {campaign.head.turn} are released.")


def _battle(call: Call) -> Response:
    form = call.form(_Result)
    with call.changing() as campaign:
        if form.act == "enter":
            battle = tabletop.enter_result(campaign, form.form.encode(), "the form")
        else:
            battle = (open_battles.postpone if form.act == "postpone" else tabletop.hand_to_rules)(
                campaign, form.place
            )[0]
        campaign.commit()
    fate = {"enter": "has its result", "automatic": "is left to the dice", "postpone": "is postponed"}[form.act]
    return said(f"The battle at {campaign.rules.map.label(battle.hex)} {fate}.")


HANDLERS: Handlers = {
    ("GET", ""): _home,
    ("GET", "rules"): rules,
    ("GET", "log/{turn}/umpire.html"): _log,
    ("GET", "log/{turn}/map.png"): _map,
    ("GET", "log/{turn}/reports/{seat}/map.png"): _map,
    ("POST", "desk"): _desk,
    ("POST", "run"): _run,
    ("POST", "release"): _release,
    ("POST", "battle"): _battle,
}
