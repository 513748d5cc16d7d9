"""Results that players report by mail."""

import re
from collections.abc import Container
from itertools import takewhile
from typing import NamedTuple

from tuxwar_pbem.campaign.desk import Form, ItemKind
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.secrets import without_secrets
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Briefing, Tabletop
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import fold, printable, side_named
from tuxwar_pbem.mail.quotes import Kind
from tuxwar_pbem.mail.result_forms import ENEMY_LOST, HELD, Filled, forms_in, starts_form
from tuxwar_pbem.reading.sheets import MOST_CHARACTERS
from tuxwar_pbem.reports.mail import results as wording
from tuxwar_pbem.reports.mail.replies import NO_TURN_OPEN
from tuxwar_pbem.umpire.desk import forms, reporting
from tuxwar_pbem.umpire.intake.referring import prose_in, refer, refer_question
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail, fold_long
from tuxwar_pbem.umpire.turns import tabletop

_WON: dict[str, bool | None] = {
    **dict.fromkeys(("us", "we", "me", "i", "ours", "yes", "won"), True),
    **dict.fromkeys(("them", "they", "he", "him", "she", "her", "theirs", "enemy", "theenemy", "lost"), False),
    **dict.fromkeys(("nobody", "neither", "noone", "none", "draw", "drawn", "adraw"), None),
}
_ZERO = "lost|dead|destroyed|eliminated|gone|none|nil|nothing|o"
_NUMBERS = re.compile(rf"(?>(?:[\s,.;=→–—-]++|cv|to|now|left|[0-9]{{1,4}}+|(?:{_ZERO})\W*+$)+)", re.IGNORECASE)


class SentForm(NamedTuple):
    """A form that a seat has been sent."""

    battle: Tabletop
    briefing: Briefing
    seat: Seat
    code: str


def take_forms(mail: PlayerMail) -> Disposition | None:
    """None if the mail has no form that is filled in, but for quotations of those that were taken before."""
    texts = [line.text for line in mail.message.lines]
    if not re.search(r"(?i)held\W{0,3}[:：=]", "\n".join(texts)):
        return None
    asked, outcomes, done = forms_asked(mail.campaign, mail.seats), list[Disposition](), set[str]()
    for filled in sorted(
        forms_in(mail.message.lines, mail.known.quotations(texts, ours=True)), key=lambda f: not f.own
    ):
        fitting = _fitting(mail, asked, filled)
        if _is_blank(filled, fitting) or done.intersection(each.code for each in fitting):
            continue
        # "We held: it was close" is prose.
        if not forms.CODE.search(filled.heading) and not (asked and dict(filled.answers).keys() - {HELD, ENEMY_LOST}):
            continue
        if len(fitting) == 1:
            outcomes += filter(None, [_take(mail, fitting[0], filled)])
        elif filled.own or not (done or mail.message.attached or mail.message.typed or mail.message.words):
            why = NO_TURN_OPEN if mail.campaign.phase is Phase.HELD else wording.NO_SUCH_BATTLE
            faults = [wording.WHICH_BATTLE] if fitting else [why, refer(mail)]
            outcomes.append(_refuse(mail, faults, asked))
        done.update(each.code for each in fitting)
    return (outcomes[0][0], "; ".join(why for _, why in outcomes)) if outcomes else None


def take_prose(mail: PlayerMail) -> Disposition | None:
    """For a reply to a briefing that has words and no form."""
    asked, subject = forms_asked(mail.campaign, mail.seats), mail.message.subject.lower()
    coded = [each for each in asked if _has_code(mail, each)]
    about = coded or [each for each in asked if "battle" in subject or "result" in subject]
    if not about or not prose_in(mail, mail.message.words):
        return None
    words, board = fold_long(mail.message.words), mail.campaign.rules.map
    named = [each for each in about if fold(board.name(each.battle.hex)) in words] or about
    # Words that may be about either of two battles must not leave the desk when one of them is settled.
    battle, *others = {forms.key_of(each.battle) for each in named}
    told = refer(mail, kind=ItemKind.RESULT, battle=None if others else battle, seat=coded[0].seat if coded else None)
    mail.reply(wording.not_taken([told, wording.NO_FORM], _blanks(mail, about)))
    return Fate.REFUSED, "it is about a battle but held no form, and is for the desk"


def forms_asked(campaign: Campaign, seats: Container[Seat]) -> list[SentForm]:
    """None while reports are held, since the battles then stand as a turn that the players have not seen left them."""
    return [
        SentForm(battle, briefing, seat, forms.code_of(campaign, seat, briefing))
        for battle in tabletop.awaiting(campaign)
        if not (campaign.phase is Phase.HELD or tabletop.is_settled(campaign, battle))
        for briefing in battle.briefings
        for seat in forms.reporters(campaign, briefing)
        if seat in seats
    ]


def form_from(rules: Rules, asked: SentForm, filled: Filled) -> Form:
    """Refuses one that is not properly filled in."""
    won, left, enemy_lost = _read(rules, asked.briefing, filled)
    story = printable(without_secrets(filled.story.replace(asked.code, "")))[:MOST_CHARACTERS]
    return Form(forms.key_of(asked.battle), asked.briefing.side, asked.seat, won, left, enemy_lost, story)


def _has_code(mail: PlayerMail, asked: SentForm) -> bool:
    """Even in a quotation, since only the seat was sent it."""
    return fold(asked.code) in fold_long("\n".join(line.text for line in mail.message.lines))


def _fitting(mail: PlayerMail, asked: list[SentForm], filled: Filled) -> list[SentForm]:
    """The battles that a form may be for: by its code, or else by its place, its blocks and what it quotes."""
    heading, board = fold(filled.heading[:400]), mail.campaign.rules.map
    if forms.CODE.search(filled.heading):
        return [each for each in asked if fold(each.code) in heading]
    labels = {label for label, _ in filled.answers}
    for narrower in (
        [each for each in asked if fold(board.name(each.battle.hex)) in heading],
        [each for each in asked if any(fold(unit.id) in labels for unit in each.briefing.units)],
        [each for each in asked if _has_code(mail, each)],
    ):
        asked = [each for each in asked if each in narrower] or asked
    return asked


def _is_blank(filled: Filled, fitting: list[SentForm]) -> bool:
    said = {label: text for label, text in filled.answers if text}
    as_sent = [{fold(unit.id): str(unit.cv) for unit in each.briefing.units} for each in fitting]
    return not (filled.story or said.keys() & {HELD, ENEMY_LOST}) and (not fitting or said in as_sent or not said)


def _blanks(mail: PlayerMail, asked: list[SentForm]) -> list[str]:
    """A reply goes to the seat's own address, as its briefing did."""
    return [wording.form(mail.campaign.rules.map, each.briefing, each.code) for each in asked]


def _refuse(mail: PlayerMail, faults: list[str], asked: list[SentForm]) -> Disposition:
    proven = next((each.seat for each in asked if _has_code(mail, each)), None)
    mail.reply(wording.not_taken(faults, _blanks(mail, asked)), proven)
    return Fate.REFUSED, "its form was not taken"


def _take(mail: PlayerMail, asked: SentForm, filled: Filled) -> Disposition | None:
    campaign, briefing = mail.campaign, asked.briefing
    if not _has_code(mail, asked) and not mail.knows_password(asked.seat, None):
        return _refuse(mail, [wording.UNPROVEN], [asked])
    try:
        form = form_from(campaign.rules, asked, filled)
    except Refused as error:
        # A quotation may be of the faulty form that the sender's new words are about.
        return _refuse(mail, str(error).split("\n"), [asked]) if filled.own or not _has_more(mail) else None
    if not filled.own and any(_gist(each) == _gist(form) for each in campaign.head.desk.forms):
        return None
    above = takewhile(lambda line: line.kind is Kind.OWN and not starts_form(line.text), mail.message.lines)
    if not _has_more(mail):
        refer_question(mail, list(above))
    story = forms.story_of(campaign, form)
    said = wording.taken(campaign.rules.map, briefing, form.won, form.survivors, form.enemy_lost, story)
    mail.say(wording.SUBJECT, *said, reporting.report(campaign, asked.battle, form), seat=asked.seat)
    return Fate.TAKEN, f"a result from {asked.seat}"


def _has_more(mail: PlayerMail) -> bool:
    return bool(mail.message.attached or mail.message.typed)


def _gist(form: Form) -> object:
    return form.battle, form.side, form.won, form.survivors, form.enemy_lost, fold_long(form.story)


def _read(rules: Rules, briefing: Briefing, filled: Filled) -> tuple[bool | None, dict[str, int], int | None]:
    """Who won, each block's CV, and the enemy's losses. Every fault is told, and none depends on the enemy's army."""
    units, left, faults = {fold(unit.id): unit for unit in briefing.units}, dict[str, int](), list[str]()
    said = dict(filled.answers)
    for label, text in filled.answers:
        if label in (HELD, ENEMY_LOST):
            continue
        if (unit := units.pop(label, None)) is None:
            faults.append(wording.not_yours(label))
            continue
        possible = [0, *(cv for cv in rules.units[unit.type].steps if cv <= unit.cv)]
        if (cv := _number(text)) is None or cv not in possible:
            faults.append(wording.bad_cv(unit.id, unit.cv, text, possible))
        left[unit.id] = cv or 0
    if units:
        faults.append(wording.left_out(unit.id for unit in units.values()))
    if (enemy_lost := _number(losses := said.get(ENEMY_LOST, ""))) is None and losses.strip("?- "):
        faults.append(wording.bad_losses(losses))
    held = re.sub(r"(?i)\s+(did|held( it| the field)?|won)\W*$", "", said.get(HELD, "")[:200])
    side = side_named({key: each.name for key, each in rules.sides.items()}, held)
    if side is None and fold(held) not in _WON:
        faults.insert(0, wording.held_unread(held))
    if faults:
        raise Refused("\n".join(faults[:20]))
    return side in briefing.grant.camp(briefing.side) if side else _WON[fold(held)], left, enemy_lost


def _number(text: str) -> int | None:
    """`2`, or `4 to 2` with the old number left standing. `lost 2` and `-2` could mean two things, and are not read."""
    if not _NUMBERS.fullmatch(text := text[:200]) or re.search(r"[-–—][0-9]", text):
        return None
    if re.search(rf"\b(?:{_ZERO})\W*$", text, re.IGNORECASE):
        return None if re.fullmatch(r"[0-9]+ ?(?i:lost|gone|dead)\W*", text) else 0
    numbers = re.findall(r"[0-9]+", text)
    return int(numbers[-1]) if 0 < len(numbers) < 3 else None
