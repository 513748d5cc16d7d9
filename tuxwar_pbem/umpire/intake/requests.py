"""What a player can ask for by mail, in a word on a line of its own or as the subject."""

import re
from collections.abc import Callable

from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.game.words import fold, listed, quoted, side_named, suggest
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.reading.sheets import EVERYONE, MOST_CHARACTERS, MOST_LETTERS
from tuxwar_pbem.umpire.delivery import mailing, report_mail
from tuxwar_pbem.umpire.delivery.mailing import Email
from tuxwar_pbem.umpire.intake.mailed_press import TrimmedPress
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.intake.request_words import Requests
from tuxwar_pbem.umpire.turns import deadlines
from tuxwar_pbem.umpire.turns.pausing import use_standing_orders

_OPEN_TO_ALL = ("help", "status")


def take_requests(mail: PlayerMail, requests: Requests) -> Disposition | None:
    """Do what the message asks; None if it asks nothing."""
    if not requests.words and not requests.press:
        return None
    side = mail.side_by_password()
    if side is None and (requests.press or requests.words.keys() - _OPEN_TO_ALL):
        text = "That needs your password. Send it again, with `password:` and your password on a line of their own."
        return mail.refuse("its request had no valid password", text)
    if requests.press and requests.stray_order:
        text = f"Your press has what looks like an order in it, so none of it was sent: {quoted(requests.stray_order)}."
        return mail.refuse(
            "its press held an order", text, "Send orders in a whole sheet, and press in a mail of its own."
        )
    outcomes = [_REQUESTS[word](mail, side or mail.sides[0], wish) for word, wish in requests.words.items()]
    outcomes += [_press(mail, side, letter) for letter in requests.press if side]
    return outcomes[0][0], "; ".join(dict.fromkeys(why for _, why in outcomes))


def _help(mail: PlayerMail, _side: str, _wish: bool) -> Disposition:
    mail.reply(Email("answer", "How to play", report_mail.how_to_play(mail.campaign)))
    return Fate.TAKEN, "asked for help"


def _status(mail: PlayerMail, _side: str, _wish: bool) -> Disposition:
    """Whether others have sent orders is not in a side's View, so it is not told."""
    campaign, head = mail.campaign, mail.campaign.head
    if head.held:
        now = f"Turn {head.turn} is played, and the umpire has yet to send the reports."
    elif head.ending:
        now = f"The game ended on turn {head.turn}."
    elif head.pause:
        now = f"Turn {head.turn + 1} has begun, and is paused."
    else:
        due = f" Orders are due by {campaign.deadline_in_words}." if campaign.deadline_in_words else ""
        now = f"Turn {head.turn + 1} is next.{due} {deadlines.PAUSED if head.clock.stopped else ''}"
    mail.say("Status", now, *map(mail.standing, mail.sides), side=mail.side_by_password())
    return Fate.TAKEN, "asked for the status"


def _report(mail: PlayerMail, side: str, _wish: bool) -> Disposition:
    mail.reply(report_mail.report_email(mail.campaign, report_mail.released_view(mail.campaign, side)), side)
    return Fate.TAKEN, f"{side} asked for the last report"


def _closed(mail: PlayerMail, side: str) -> Disposition | None:
    head = mail.campaign.head
    if head.held:
        return mail.refuse(
            "no turn was open", "No turn is open just now. Send that again when you have your next report."
        )
    if head.ending or side not in head.playing:
        return mail.refuse("the game is over for its side", "The game is over for your side.")
    return None


def _resign(mail: PlayerMail, side: str, wish: bool) -> Disposition:
    if closed := _closed(mail, side):
        return closed
    head = mail.campaign.head
    head.addenda.setdefault(side, Addendum()).resign = wish
    if wish and head.pause:
        use_standing_orders(head.pause, [side])
    text = (
        f"You resign at the end of turn {head.turn + 1}, which may now run at any time. "
        "Until then, `resign: no` takes it back."
    )
    mail.say("Resignation", text if wish else "Any resignation that you sent by itself is taken back.", side=side)
    return Fate.TAKEN, f"{side} resigned" if wish else f"{side} took back a resignation"


def _draw(mail: PlayerMail, side: str, wish: bool) -> Disposition:
    if closed := _closed(mail, side):
        return closed
    campaign, head = mail.campaign, mail.campaign.head
    addendum, turn = head.addenda.setdefault(side, Addendum()), head.turn + 1
    text = (
        f"You offer a draw. The game ends if every side does so for turn {turn}. Until then, `draw: no` takes it back."
    )
    mail.say(
        "Offer of a draw", text if wish else "Any offer of a draw that you sent by itself is taken back.", side=side
    )
    if wish and not addendum.draw and not mail.capped:
        offer = (
            f"The {head.sides[side]} offer a draw. To agree, "
            f"mail the word draw and your password before turn {turn} is run."
        )
        mailing.notify(campaign, "A draw is offered", offer, [other for other in head.playing if other != side])
    addendum.draw = wish
    return Fate.TAKEN, f"{side} offered a draw" if wish else f"{side} took back an offer of a draw"


def _no_press(mail: PlayerMail, side: str, _wish: bool) -> Disposition:
    if closed := _closed(mail, side):
        return closed
    mail.campaign.head.addenda.setdefault(side, Addendum()).press.clear()
    mail.say(
        "Press", "No press that you sent by itself this turn will go out. Any in your sheet still will.", side=side
    )
    return Fate.TAKEN, f"{side} took back its press"


def _press(mail: PlayerMail, side: str, letter: TrimmedPress) -> Disposition:
    to, text = letter.to, letter.text
    if closed := _closed(mail, side):
        return closed
    head = mail.campaign.head
    names = [name.strip() for name in re.split(r",| and ", to or "")]
    sides = {name: side_named(head.sides, name) for name in names if fold(name) not in EVERYONE}
    press = head.addenda.setdefault(side, Addendum()).press
    if unknown := [name for name, found in sides.items() if found is None]:
        problem = (
            f"There is no side called {quoted(unknown[0])}." if to else "Press begins `press to`, a side, and a colon."
        )
        return mail.refuse("its press was to no side", f"{problem} {suggest(unknown[0], [*head.sides, 'all'])}")
    if not text or len(text) > MOST_CHARACTERS or len(press) >= MOST_LETTERS:
        limits = (
            f"Press takes 1 to {MOST_CHARACTERS:,} characters after the colon, "
            f"and at most {MOST_LETTERS} pieces a turn."
        )
        return mail.refuse("its press was empty or over a limit", limits, *letter.left_out)
    addressees = tuple(filter(None, sides.values())) if len(sides) == len(names) else ()
    # A mail that is judged afresh may hold press that was taken the first time.
    if (addressees, text) not in press:
        press.append((addressees, text))
    whom = listed(f"the {head.sides[each]}" for each in addressees) or "everyone"
    mail.say(
        "Press",
        f"This will go to {whom} with the reports of turn {head.turn + 1}:",
        text,
        *(("Nothing else in your mail will go.", *letter.left_out) if letter.left_out else ()),
        "`press: no`, with your password, takes it back.",
        side=side,
    )
    return Fate.TAKEN, f"press from {side}"


_REQUESTS: dict[str, Callable[[PlayerMail, str, bool], Disposition]] = {
    "help": _help,
    "status": _status,
    "report": _report,
    "resign": _resign,
    "draw": _draw,
    "press": _no_press,
}
