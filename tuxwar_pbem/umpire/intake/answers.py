"""Taking a seat's answers to the questions of a paused turn."""

import re

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Pause
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import DECLINE, FIGHT, Choice
from tuxwar_pbem.game.words import fold, listed
from tuxwar_pbem.orders.standing import STANCES
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.turns.pausing import choices_of, questions_text

_MEANINGS: dict[str, str] = {
    **{word: str(stance) for word, stance in STANCES.items()},
    **dict.fromkeys((FIGHT, "yes", "attack", "battle", "givebattle"), FIGHT),
    **dict.fromkeys((DECLINE, "no", "nobattle", "declinebattle", "dontfight", "donotfight"), DECLINE),
}


def answer(campaign: Campaign, side: str, words: str) -> list[str]:
    """Take each line that is an option, with or without its place. Return what was taken, in words."""
    pause, board = campaign.head.pause or Pause(), campaign.rules.map
    choices, chosen = choices_of(pause, side), dict[str, tuple[Choice, str]]()
    for line in re.split(r"[\n;]", without_password(words, "", issued=campaign.secrets.issued))[:200]:
        if (said := _said(campaign, line)) is None:
            continue
        place, option = said
        fitting = [choice for choice in choices if place in (None, choice.hex) and option in choice.options]
        if len(fitting) != 1:
            options = "; ".join(f"at {board.name(each.hex)}, {listed(each.options, 'or')}" for each in choices)
            problem = (
                f"`{option}` could be meant for more than one place: put the hex before it"
                if fitting
                else f"`{option}` is not open to you there"
            )
            raise Refused(f"{problem}. Your options: {options}.")
        if chosen.setdefault(fitting[0].key, (fitting[0], option))[1] != option:
            raise Refused(f"There are two answers for {board.name(fitting[0].hex)}. Give just one.")
    pause.answers |= {key: option for key, (_, option) in chosen.items()}
    return [f"At {board.label(choice.hex)}: {option}." for choice, option in chosen.values()]


def _said(campaign: Campaign, line: str) -> tuple[str | None, str] | None:
    """A line's place and option. A sentence is never read, since `do not retreat` has an option in it too."""
    words = [word for word in re.findall(r"[\w'’]+", line[:200]) if word.lower() not in ("please", "at", "in")]
    for cut in range(len(words)):
        for where, what in ((words[:cut], words[cut:]), (words[len(words) - cut :], words[: len(words) - cut])):
            place = campaign.rules.map.find(" ".join(where)) if where else None
            if (place or not where) and (option := _MEANINGS.get(fold("".join(what)))):
                return place, option
    return None


def take_answers(mail: PlayerMail, *, insist: bool = False) -> Disposition | None:
    """None if the message is no answer. With `insist`, one from a side that owes an answer is told so."""
    campaign, words = mail.campaign, mail.message.words
    pause = campaign.head.pause or Pause()
    answering = any(_said(campaign, line) for line in words.split("\n")[:200])
    asked = [side for side in mail.sides if choices_of(pause, side)]
    if not asked:
        text = "You have no question open. If it was asked some time ago, your standing orders have answered it."
        return mail.refuse("it answered no open question", text) if answering and insist else None
    if not answering and not insist:
        return None
    side = mail.side_by_thread() or mail.side_by_password()
    if side is None or side not in asked:
        return mail.refuse(
            "its answer had no valid password", "Reply to the mail that asked you, or add your password."
        )
    try:
        taken = answer(campaign, side, words)
    except Refused as error:
        return mail.refuse("its answer was not an option", str(error))
    if not taken:
        return mail.refuse(
            "it held no answer",
            "I found no answer in your mail. Put the word on a line by itself.",
            questions_text(campaign, pause, side),
        )
    owed = [campaign.rules.map.label(each.hex) for each in choices_of(pause, side) if each.key not in pause.answers]
    mail.say(
        "Your answer", "Your answer is taken.", *taken, f"Still to answer: {listed(owed)}." if owed else "", side=side
    )
    return Fate.TAKEN, f"an answer from {side}"
