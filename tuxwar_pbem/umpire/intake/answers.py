"""Taking a seat's answers to the questions of a paused turn."""

import re

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.campaign.phase import Act, bar_to
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import DECLINE, FIGHT, Choice
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.standing import STANCES
from tuxwar_pbem.reports.mail import questions as wording
from tuxwar_pbem.umpire.intake.referring import refer
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.turns.pausing import questions_text

_FILLERS_AT_ENDS = re.compile(r"^(?:(?:please|at|in)(?: |$))+|(?: (?:please|at|in))+$", re.IGNORECASE)
_MEANINGS: dict[str, str] = {
    **{word: str(stance) for word, stance in STANCES.items()},
    **dict.fromkeys((FIGHT, "yes", "attack", "battle", "givebattle"), FIGHT),
    **dict.fromkeys((DECLINE, "no", "nobattle", "declinebattle", "dontfight", "donotfight"), DECLINE),
}


def answer(campaign: Campaign, seat: Seat, words: str) -> list[str]:
    """Take each line that is an option, with or without its place. Return what was taken, in words."""
    pause, board = campaign.head.pause or Pause(), campaign.rules.map
    choices, chosen = pause.choices_of(seat), dict[str, tuple[Choice, str]]()
    for line in re.split(r"[\n;]", without_password(words, "", issued=campaign.secrets.issued))[:200]:
        if (said := _said(campaign, line)) is None:
            continue
        place, option = said
        fitting = [choice for choice in choices if place in (None, choice.hex) and option in choice.options]
        if len(fitting) != 1:
            raise Refused(wording.unfitting(board, choices, option, several=bool(fitting)))
        if chosen.setdefault(fitting[0].key, (fitting[0], option))[1] != option:
            raise Refused(wording.answered_twice(board, fitting[0]))
    pause.answers |= {key: option for key, (_, option) in chosen.items()}
    return [wording.chosen(board, choice, option) for choice, option in chosen.values()]


def _said(campaign: Campaign, line: str) -> tuple[str | None, str] | None:
    """A line's place and option. A sentence is never read, since `do not retreat` has an option in it too."""
    words, board = re.findall(r"[\w'’]+", line[:200]), campaign.rules.map
    for cut in range(len(words)):
        for where, what in ((words[:cut], words[cut:]), (words[len(words) - cut :], words[: len(words) - cut])):
            # A name may have a filler inside it, as in Stow in the Wold.
            name = _FILLERS_AT_ENDS.sub("", " ".join(where))
            place = board.find(" ".join(where)) or board.find(name) if name else None
            if (place or not name) and (option := _MEANINGS.get(fold(_FILLERS_AT_ENDS.sub("", " ".join(what))))):
                return place, option
    return None


def take_answers(mail: PlayerMail, *, insist: bool = False) -> Disposition | None:
    """None if the message is no answer. With `insist`, one from a seat that owes an answer is told so."""
    campaign, words = mail.campaign, mail.message.words
    pause = campaign.head.pause or Pause()
    answering = any(_said(campaign, line) for line in words.split("\n")[:200])
    asked = [seat for seat in mail.seats if not bar_to(campaign.head, seat, Act.ANSWER)]
    if not asked:
        return mail.refuse("it answered no open question", wording.NOT_ASKED) if answering and insist else None
    if not answering and not insist:
        return None
    seat = mail.seat_by_thread() or mail.seat_by_password()
    if seat is None or seat not in asked:
        return mail.refuse("its answer had no valid password", wording.UNPROVEN, "" if answering else refer(mail))
    try:
        taken = answer(campaign, seat, words)
    except Refused as error:
        return mail.refuse("its answer was not an option", str(error))
    if not taken:
        return mail.refuse("it held no answer", wording.NO_ANSWER, refer(mail), questions_text(campaign, pause, seat))
    owed = [each for each in pause.choices_of(seat) if each.key not in pause.answers]
    mail.say(*wording.answer_taken(campaign.rules.map, taken, owed), seat=seat)
    return Fate.TAKEN, f"an answer from {seat}"
