"""What a player can ask for by mail, in a word on a line of its own or as the subject."""

import re
from collections.abc import Callable

from tuxwar_pbem.campaign.desk import ItemKind
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.phase import Act, Bar, Phase, bar_to
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.reading.sheets import EVERYONE, MOST_CHARACTERS, MOST_LETTERS, addressee_named, is_umpire
from tuxwar_pbem.reading.sheets import addressees as addressable
from tuxwar_pbem.reports.friends.letters import rides_in_words
from tuxwar_pbem.reports.mail import items as of_desk
from tuxwar_pbem.reports.mail import own_words
from tuxwar_pbem.reports.mail import replies as wording
from tuxwar_pbem.umpire.delivery import mailing, report_mail
from tuxwar_pbem.umpire.desk import items
from tuxwar_pbem.umpire.desk.leavers import other_chiefs
from tuxwar_pbem.umpire.intake.mailed_press import TrimmedPress
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.intake.request_words import Requests
from tuxwar_pbem.umpire.turns.pausing import use_standing_orders
from tuxwar_pbem.umpire.views import current_view

_OPEN_TO_ALL = ("help", "status")


def take_requests(mail: PlayerMail, requests: Requests) -> Disposition | None:
    """Do what the message asks; None if it asks nothing."""
    if not requests.words and not requests.press:
        return None
    seat = mail.seat_by_password()
    if seat is None and (requests.press or requests.words.keys() - _OPEN_TO_ALL):
        return mail.refuse("its request had no valid password", wording.NEEDS_PASSWORD)
    names = addressable(mail.campaign.rules)
    if requests.stray_order and any(not is_umpire(letter.to or "", names) for letter in requests.press):
        return mail.refuse("its press held an order", *wording.order_in_press(requests.stray_order))
    outcomes = [_REQUESTS[word](mail, seat or mail.seats[0], wish) for word, wish in requests.words.items()]
    outcomes += [_press(mail, seat, letter) for letter in requests.press if seat]
    return outcomes[0][0], "; ".join(dict.fromkeys(why for _, why in outcomes))


def _help(mail: PlayerMail, _seat: Seat, _wish: bool) -> Disposition:
    mail.reply(wording.help_email(report_mail.how_to_play(mail.campaign)))
    return Fate.TAKEN, "asked for help"


def _status(mail: PlayerMail, _seat: Seat, _wish: bool) -> Disposition:
    """Whether others have sent orders is not in a seat's View, so it is not told."""
    campaign, head = mail.campaign, mail.campaign.head
    now = {
        Phase.ORDERS: wording.status_open(head.turn + 1, campaign.deadline_in_words, stopped=bool(head.clock.stopped)),
        Phase.PAUSED: wording.status_paused(head.turn + 1),
        Phase.HELD: wording.status_held(head.turn),
        Phase.OVER: wording.status_over(head.turn),
    }[campaign.phase]
    mail.say(wording.STATUS_SUBJECT, now, *map(mail.standing, mail.seats), seat=mail.seat_by_password())
    return Fate.TAKEN, "asked for the status"


def _report(mail: PlayerMail, seat: Seat, _wish: bool) -> Disposition:
    mail.reply(report_mail.report_email(mail.campaign, report_mail.released_view(mail.campaign, seat)), seat)
    return Fate.TAKEN, f"{seat} asked for the last report"


def _closed(mail: PlayerMail, seat: Seat) -> Disposition | None:
    bar = bar_to(mail.campaign.head, seat, Act.ADDENDUM)
    if bar is Bar.GAME_OVER and mail.campaign.head.is_command(seat):
        return mail.refuse("the game is over for its command", wording.COMMAND_OVER)
    if bar is Bar.GAME_OVER:
        return mail.refuse("the game is over for its side", wording.GAME_OVER)
    return mail.refuse("no turn was open", wording.NO_TURN_OPEN) if bar else None


def _resign(mail: PlayerMail, seat: Seat, wish: bool) -> Disposition:
    if closed := _closed(mail, seat):
        return closed
    head = mail.campaign.head
    head.addenda.setdefault(seat, Addendum()).resign = wish
    if wish and head.pause:
        use_standing_orders(head.pause, [seat])
    chief = head.who(head.chief_of(seat)) if head.chief_of(seat) != seat else None
    mail.say(*wording.resignation(head.turn + 1, made=wish, chief=chief), seat=seat)
    return Fate.TAKEN, f"{seat} resigned" if wish else f"{seat} took back a resignation"


def _draw(mail: PlayerMail, seat: Seat, wish: bool) -> Disposition:
    if closed := _closed(mail, seat):
        return closed
    campaign, head = mail.campaign, mail.campaign.head
    if head.chief_of(seat) != seat:
        return mail.refuse("only a chief can offer a draw", wording.not_the_chief(head.who(head.chief_of(seat))))
    addendum, turn = head.addenda.setdefault(seat, Addendum()), head.turn + 1
    mail.say(*wording.own_draw(turn, made=wish), seat=seat)
    if wish and not addendum.draw and not mail.capped:
        mailing.notify(campaign, *wording.draw_offered(head.sides[head.side_of(seat)], turn), other_chiefs(head, seat))
    addendum.draw = wish
    return Fate.TAKEN, f"{seat} offered a draw" if wish else f"{seat} took back an offer of a draw"


def _no_press(mail: PlayerMail, seat: Seat, _wish: bool) -> Disposition:
    if closed := _closed(mail, seat):
        return closed
    mail.campaign.head.addenda.setdefault(seat, Addendum()).press.clear()
    mail.say(*wording.PRESS_TAKEN_BACK, seat=seat)
    return Fate.TAKEN, f"{seat} took back its press"


def _to_umpire(mail: PlayerMail, seat: Seat, letter: TrimmedPress) -> Disposition:
    """It is taken in any phase, and at once."""
    if not (text := letter.text or letter.held):
        return mail.refuse("its letter to the umpire was empty", wording.PRESS_LIMITS, *letter.left_out)
    if (item := items.put(mail.campaign, ItemKind.LETTER, seat, text)) is None:
        return mail.refuse("its sender has too much on the desk", of_desk.DESK_FULL)
    mail.say(*of_desk.letter_taken(item.text), seat=seat)
    return Fate.TAKEN, f"a letter to the umpire from {seat}"


def _press(mail: PlayerMail, seat: Seat, letter: TrimmedPress) -> Disposition:
    to, text = letter.to, letter.text
    head, given = mail.campaign.head, [name.strip() for name in re.split(r",| and ", to or "")]
    names = [name for name in given if not is_umpire(name, addressable(mail.campaign.rules))]
    if names != given:
        taken_for_desk = _to_umpire(mail, seat, letter)
        if not names:
            return taken_for_desk
    if closed := _closed(mail, seat):
        return closed
    known = head.seats | head.sides
    seats = {name: addressee_named(mail.campaign.rules, name) for name in names if fold(name) not in EVERYONE}
    press = head.addenda.setdefault(seat, Addendum()).press
    if unknown := [name for name, found in seats.items() if found is None]:
        return mail.refuse(
            "its press was to no side",
            wording.no_addressee(unknown[0], known, addressed=bool(to), commands=bool(head.commands)),
        )
    if letter.held:
        return mail.refuse("its press had a quotation in the middle", *letter.left_out)
    if not text or len(text) > MOST_CHARACTERS or len(press) >= MOST_LETTERS:
        return mail.refuse("its press was empty or over a limit", wording.PRESS_LIMITS, *letter.left_out)
    addressees = tuple(filter(None, seats.values())) if len(seats) == len(names) else ()
    # A mail that is judged afresh may hold press that was taken the first time.
    if (addressees, text) not in press:
        press.append((addressees, text))
    whom = [head.addressee(each) for each in addressees]
    rides = rides_in_words(current_view(mail.campaign, seat), addressees) if mail.campaign.rules.couriers else []
    taken = wording.press_taken(whom, head.turn + 1, text, letter.left_out, rides)
    mail.say(*taken, own_words.other_press(len(press) - 1), seat=seat)
    return Fate.TAKEN, f"press from {seat}"


_REQUESTS: dict[str, Callable[[PlayerMail, Seat, bool], Disposition]] = {
    "help": _help,
    "status": _status,
    "report": _report,
    "resign": _resign,
    "draw": _draw,
    "press": _no_press,
}
