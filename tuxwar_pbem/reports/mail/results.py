"""The form on which a player reports a battle, and the replies to it. All is made from his own briefing."""

from collections.abc import Iterable, Mapping, Sequence

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.mail.message import Email, ShortMail
from tuxwar_pbem.reports.render import wrap

SUBJECT = "Your result"
HOW = (
    "After the game, reply with the form below. Copy it to the top, or fill it in where it is quoted. For who held the "
    "field write us, them or nobody. Change each block's number to the CV that it has left, or 0. Give the CV that "
    "the enemy lost in all, or leave that blank to take their word for it. The story is for all who fought to read, "
    "and for the club's site after the war. The result counts once the forms agree. Keep the first line, "
    "which proves that the form is yours."
)
UNPROVEN = "I could not tell that this form is yours. Keep its first line as in your briefing, or add your password."
NO_SUCH_BATTLE = "That form is for no battle that now waits. It has been settled, or has a newer briefing and form."
WHICH_BATTLE = "You have more than one battle to report. Keep the first line of each form, which says whose it is."
NO_FORM = "It has no form filled in, so if it gives a result, the umpire must enter that by hand."
NO_STORY = "none"
AWAITING = "It counts when the other forms are in, if they agree with it. Until then, a new form replaces it."
IMPOSSIBLE = "The forms agree on a result that the rules do not allow, so they have gone to the umpire's desk."
FOR_UMPIRE = "Not every side in this battle can send a form, so the umpire will enter the result."


def form(board: Map, briefing: Briefing, code: str) -> str:
    blocks = [f"{unit.id}: {unit.cv}" for unit in briefing.units]
    lines = [f"Battle: {code}, {at(board, briefing.hex)}", "Held:", *blocks, "Enemy lost:", "Story:", "", "End of form"]
    return "\n".join(lines)


def with_forms(text: str, forms: Iterable[str]) -> str:
    blanks = list(forms)
    return "\n\n".join([text.rstrip(), *[wrap(HOW)] * bool(blanks), *blanks]) + "\n"


def not_taken(paragraphs: Iterable[str], forms: Iterable[str]) -> Email:
    return Email(
        "answer", "Your form was not taken", with_forms("\n\n".join(map(wrap, filter(None, paragraphs))), forms)
    )


def held_unread(text: str) -> str:
    problem = (
        f"I could not read {quoted(text)} as who held the field." if text else "Who held the field is not filled in."
    )
    return f"{problem} Write us, them or nobody."


def bad_cv(unit: str, began: int, text: str, possible: Iterable[int]) -> str:
    return f"{unit} began at CV {began}, and cannot end at {quoted(text)}. Write just {listed(possible, 'or')}."


def not_yours(label: str) -> str:
    return f"{quoted(label.upper())} is not one of your blocks in this battle, or is listed twice. List each once."


def left_out(units: Iterable[str]) -> str:
    return f"Nothing is said of {listed(units)}. Give every block its CV, and 0 if it was lost."


def bad_losses(text: str) -> str:
    return f"I could not read {quoted(text)} as the enemy's losses. Give one number of CV, or leave it blank."


def taken(
    board: Map, briefing: Briefing, won: bool | None, left: Mapping[str, int], enemy_lost: int | None, story: str
) -> list[str]:
    held = {True: "you held the field", False: "the enemy held the field", None: "nobody held the field"}[won]
    fates = [
        f"{unit.id} {f'is down to CV {left[unit.id]}' if left[unit.id] else 'is lost'}"
        for unit in briefing.units
        if left[unit.id] != unit.cv
    ]
    enemy = "" if enemy_lost is None else f" The enemy lost {enemy_lost} CV."
    return [
        f"Your form for the battle {at(board, briefing.hex)} is taken. It says that {held}. "
        f"{listed(fates) or 'You lost nothing'}.{enemy}",
        *(["All who fought will read this story, and nothing else of your mail:", story] if story else []),
    ]


def verdict(board: Map, briefing: Briefing, points: Sequence[str]) -> ShortMail:
    """`points` are those on which the forms differ. What another side said of them is not told."""
    where = at(board, briefing.hex)
    if not points:
        return ShortMail(f"The battle {where} is settled", f"The forms agree, so the result {where} is entered.")
    return ShortMail(
        f"The battle {where} is disputed",
        f"The forms for the battle {where} do not agree on {listed(points)}, so they have gone to the umpire's desk. "
        "If yours was wrong, send a new one, and the result is entered as soon as they agree.",
    )


def yours_is_awaited(board: Map, briefing: Briefing, blank: str) -> Email:
    where = at(board, briefing.hex)
    text = wrap(f"Another player has reported the battle {where}, and your form is now awaited.")
    return Email("briefing", f"Your result {where} is awaited", with_forms(text, [blank]))
