"""A turn that waits on questions: asking them, and taking the answers."""

import re
from collections.abc import Container, Sequence

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Pause
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import DECLINE, FIGHT, Choice, Question, Result, Tabletop
from tuxwar_pbem.game.words import fold, listed
from tuxwar_pbem.orders.standing import STANCES
from tuxwar_pbem.reports.choices import asked_of
from tuxwar_pbem.umpire import post, tabletop
from tuxwar_pbem.umpire.post import Draft
from tuxwar_pbem.umpire.replies import Outcome, Visit
from tuxwar_pbem.umpire.views import templates_of

_MEANINGS: dict[str, str] = {
    **{word: str(stance) for word, stance in STANCES.items()},
    **dict.fromkeys((FIGHT, "yes", "attack", "battle", "givebattle"), FIGHT),
    **dict.fromkeys((DECLINE, "no", "nobattle", "declinebattle", "dontfight", "donotfight"), DECLINE),
}


def choices_of(pause: Pause, side: str) -> list[Choice]:
    return [question for question in pause.questions if isinstance(question, Choice) and question.side == side]


def use_standing_orders(pause: Pause, sides: Container[str]) -> None:
    for question in pause.open:
        if isinstance(question, Choice) and question.side in sides:
            pause.answers[question.key] = question.standing


def put_questions(campaign: Campaign, questions: Sequence[Question]) -> bool:
    """Open a round of questions, unless the last is still open. False if bots answered them all."""
    head = campaign.head
    pause = head.pause = head.pause or Pause()
    if {question.key for question in pause.open} & {question.key for question in questions}:
        return True
    pause.questions, pause.threads, pause.until = list(questions), {}, None
    use_standing_orders(pause, bots := [side for side in head.playing if campaign.settings.is_bot(side)])
    for question in questions:
        # Nobody would come to the table for a battle between bots.
        if isinstance(question, Tabletop) and all(briefing.side in bots for briefing in question.briefings):
            pause.answers[question.key] = Result()
    if not pause.open:
        return False
    pause.round += 1
    if any(isinstance(question, Choice) for question in questions):
        pause.until = campaign.now + span(campaign.settings.answer_within)
    else:
        tabletop.brief_umpire(campaign, [question for question in pause.open if isinstance(question, Tabletop)])
    unasked = [side for side in head.playing if not ask_again(campaign, side)]
    # They are told once, so that they cannot count the rounds.
    if pause.round == 1:
        text = f"Turn {head.turn + 1} has begun, and is paused. Nothing is needed from you now."
        post.notify(campaign, f"Turn {head.turn + 1} is paused", text, unasked)
    return True


def ask_again(campaign: Campaign, side: str) -> bool:
    """Mail a side all that this round holds for it, in one letter. False if there is nothing."""
    pause, turn = campaign.head.pause or Pause(), campaign.head.turn + 1
    if briefings := [b for q in pause.open if isinstance(q, Tabletop) for b in q.briefings if b.side == side]:
        tabletop.brief_side(campaign, side, briefings)
    elif choices_of(pause, side):
        draft = Draft("question", f"Turn {turn}: your choice is needed", questions_text(campaign, pause, side))
        pause.threads |= dict.fromkeys(post.to_side(campaign, side, draft), side)
    return bool(briefings or choices_of(pause, side))


def questions_text(campaign: Campaign, pause: Pause, side: str) -> str:
    return templates_of(campaign).render(
        "questions.txt",
        turn=campaign.head.turn + 1,
        asked=[asked_of(campaign.rules, choice) for choice in choices_of(pause, side)],
        until=campaign.settings.when(pause.until) if pause.until else None,
    )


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


def take_answers(visit: Visit, *, insist: bool = False) -> Outcome | None:
    """None if the message is no answer. With `insist`, one from a side that owes an answer is told so."""
    campaign, words = visit.campaign, visit.message.words
    pause = campaign.head.pause or Pause()
    answering = any(_said(campaign, line) for line in words.split("\n")[:200])
    asked = [side for side in visit.sides if choices_of(pause, side)]
    if not asked:
        text = "You have no question open. If it was asked some time ago, your standing orders have answered it."
        return visit.refuse("it answered no open question", text) if answering and insist else None
    if not answering and not insist:
        return None
    side = visit.side_by_thread() or visit.side_by_password()
    if side is None or side not in asked:
        return visit.refuse(
            "its answer had no valid password", "Reply to the mail that asked you, or add your password."
        )
    try:
        taken = answer(campaign, side, words)
    except Refused as error:
        return visit.refuse("its answer was not an option", str(error))
    if not taken:
        return visit.refuse(
            "it held no answer",
            "I found no answer in your mail. Put the word on a line by itself.",
            questions_text(campaign, pause, side),
        )
    owed = [campaign.rules.map.label(each.hex) for each in choices_of(pause, side) if each.key not in pause.answers]
    visit.say(
        "Your answer", "Your answer is taken.", *taken, f"Still to answer: {listed(owed)}." if owed else "", side=side
    )
    return Fate.TAKEN, f"an answer from {side}"
