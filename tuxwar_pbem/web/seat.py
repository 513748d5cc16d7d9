"""The routes of a seat's link."""

from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.served import pages, wording
from tuxwar_pbem.reports.served.situation import SeatPages, fingerprint
from tuxwar_pbem.umpire.delivery.report_mail import rulebook_of
from tuxwar_pbem.umpire.online import Declined, acting, practice, seeing
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.turns.tabletop import briefing_page
from tuxwar_pbem.umpire.views import templates_of
from tuxwar_pbem.web.calls import Call, Handlers, NoSuchPage, as_json, said


class _Turn(Struct):
    turn: int


class _Answer(Struct):
    question: str
    option: str


def _situation(call: Call) -> SeatPages:
    seat = call.seat
    return call.folder.recall(("situation", seat), lambda each: seeing.situation_of(each, seat, practice=call.practice))


def _page(call: Call, view: View, *, past: bool) -> Response:
    situation = _situation(call)
    parts = call.folder.drawing(fingerprint(view), lambda each: pages.drawn(view, painter_of(each, view.rules)))
    return HTMLResponse(call.folder.read(lambda each: pages.seat_page(templates_of(each), situation, parts, past=past)))


def _latest(call: Call) -> Response:
    return _page(call, _situation(call).view, past=False)


def _earlier(call: Call) -> Response:
    turns = {str(turn): turn for turn in _situation(call).turns[:-1]}
    if (turn := turns.get(call.path["turn"])) is None:
        raise NoSuchPage
    return _page(call, call.folder.read(lambda each: seeing.past_view(each, call.seat, turn)), past=True)


def rules(call: Call) -> Response:
    return HTMLResponse(call.folder.recall("rules", rulebook_of))


def _briefing(call: Call) -> Response:
    if not (briefings := [each.briefing for each in _situation(call).battles]):
        raise NoSuchPage
    return HTMLResponse(call.folder.read(lambda each: briefing_page(each, briefings)))


def _state(call: Call) -> Response:
    """An open page asks for this now and then."""
    situation = _situation(call)

    def state(campaign: Campaign) -> object:
        return {"stamp": situation.stamp, "sheet": seeing.standing_of(campaign, situation.view)}

    return as_json(call.folder.recall(("state", call.seat), state))


def _check(call: Call) -> Response:
    return as_json({"receipt": acting.try_sheet(_situation(call), call.body)})


def _send(call: Call) -> Response:
    with call.changing() as campaign:
        sent = acting.send_sheet(campaign, call.seat, call.body)
        campaign.commit()
        if call.practice:
            practice.play_on(campaign, call.seat, sent=True)
    return as_json(sent)


def _answer(call: Call) -> Response:
    form = call.form(_Answer)
    with call.changing() as campaign:
        told = acting.choose(campaign, call.seat, form.question, form.option)
        campaign.commit()
        if call.practice:
            practice.play_on(campaign, call.seat)
    return said(*[] if call.practice else told)


def _result(call: Call) -> Response:
    answers = call.form(dict[str, str])
    if (battle := answers.pop("battle", None)) is None:
        raise Declined(wording.NOT_UNDERSTOOD)
    story = answers.pop("story", "")
    with call.changing() as campaign:
        told = acting.report_result(campaign, call.seat, battle, answers, story)
        campaign.commit()
    return said(*told)


def _leave_to_bot(call: Call) -> Response:
    turn = call.form(_Turn).turn
    with call.changing() as campaign:
        practice.leave_to_bot(campaign, call.seat, turn)
        campaign.commit()
        practice.play_on(campaign, call.seat, sent=True)
    return said()


def _take_back(call: Call) -> Response:
    turn = call.form(_Turn).turn
    with call.changing() as campaign:
        practice.take_back(campaign, call.seat, turn)
        campaign.commit()
    return said(wording.taken_back(turn))


HANDLERS: Handlers = {
    ("GET", ""): _latest,
    ("GET", "turn-{turn}"): _earlier,
    ("GET", "rules"): rules,
    ("GET", "briefing"): _briefing,
    ("GET", "state"): _state,
    ("POST", "check"): _check,
    ("POST", "send"): _send,
    ("POST", "answer"): _answer,
    ("POST", "result"): _result,
}
PRACTICE: Handlers = {**HANDLERS, ("POST", "leave-to-bot"): _leave_to_bot, ("POST", "take-back"): _take_back}
