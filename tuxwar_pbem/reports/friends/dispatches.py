"""Under couriers: the dispatches that a commander has had, and his friends as he last heard of them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.dispatches import Capture, Word
from tuxwar_pbem.game.view import Dispatch, Meeting, Raid, Tidings, View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.explanation import bears_on
from tuxwar_pbem.reports.friends.naming import Namer
from tuxwar_pbem.reports.ground.places import at, named, series
from tuxwar_pbem.reports.phrases import Voice, blocks, force_seen, sentence, sighting_in_words
from tuxwar_pbem.reports.reasons import verdict


class Bulletin(Struct, frozen=True):
    heading: str
    lines: list[str]


def dispatches(view: View, only: Place | None = None) -> list[Bulletin]:
    """Captured ones first, then the freshest. With `only`, just what they say of one place."""
    had = sorted(view.couriers.dispatches if view.couriers else (), key=lambda each: (not each.capture, -each.turn))
    passages = [Bulletin(_heading(view, each), _namer(view, each)(list(_contents(view, each, only)))) for each in had]
    return [each for each in passages if each.lines]


def dispatch_headlines(view: View) -> Iterator[str]:
    rules, who = view.rules, Voice(view.rules).who
    for each in view.couriers.dispatches if view.couriers else ():
        if each.capture:
            troops = f"the troops of {who(each.through)}" if each.through else "your troops"
            yield sentence(f"{troops} {_took(rules, each.capture)}")
            continue
        for met in each.encounters:
            if met.battle and not (each.turn == view.turn and any(own.hex == met.hex for own in view.encounters)):
                outcome = f"{verdict(met.battle, rules.seats[each.sender])} a battle {at(rules.map, met.hex)}"
                yield f"Word has come that {who(each.sender)} {outcome} on turn {each.turn}."


def friends(view: View) -> list[Bulletin]:
    """Each friendly commander, the reader's own side first."""
    rules, tidings = view.rules, view.couriers
    if tidings is None or view.side not in view.world.relations:
        return []
    others = rules.reached(view.world.friends[view.side])
    gone = {view.seat, *(general.seat for general in view.generals if general.resigned)}
    seats = [seat for seat in others if seat not in gone]
    return [
        Bulletin(
            _last_heard(view, tidings, seat),
            list(_forces(rules, (word for word in tidings.words if word.unit.seat == seat), view.turn)),
        )
        for seat in sorted(seats, key=lambda seat: rules.seats[seat] != view.side)
    ]


def without_friends(view: View) -> View:
    """For a list of sightings that goes beside `friends`."""
    return replace(view, sightings=tuple(seen for seen in view.sightings if not seen.ally)) if view.couriers else view


def _dated(rules: Rules, turn: int, now: int | None = None) -> str:
    if turn == now:
        return "now"
    return "at the start" if turn < max(1, rules.start_turn) else f"after turn {turn}"


def _last_heard(view: View, tidings: Tidings, seat: Seat) -> str:
    rules, heard = view.rules, tidings.heard.get(seat)
    name = heard.general.name if heard and heard.general else rules.seat_name(seat)
    if seat in tidings.company:
        return f"{name}: with you, and sharing all news"
    if heard is None or heard.hex is None:
        return f"{name}: whereabouts unknown"
    age = view.turn - heard.turn
    return f"{name}: {at(rules.map, heard.hex)} {_dated(rules, heard.turn, view.turn)}" + (
        f", {counted(age, 'turn')} ago" if age else ""
    )


def _forces(rules: Rules, words: Iterable[Word], now: int | None = None) -> Iterator[str]:
    """Without `now`, no line has a date."""
    groups: dict[tuple[Place, int, str], list[str]] = {}
    for word in words:
        unit = word.unit
        groups.setdefault((unit.hex, word.turn, _doing(rules, word)), []).append(f"{unit.label} (CV {unit.cv})")
    for (place, turn, doing), units in sorted(groups.items()):
        when = "" if now is None else f", {_dated(rules, turn, now)}"
        yield f"{rules.map.label(place)}{when}: {', '.join(units)}. {doing}"


def _doing(rules: Rules, word: Word) -> str:
    unit = word.unit
    doing = f"Bound for {named(rules.map, unit.route.path[-1])}" if unit.route else "Holding"
    text = "Seen from nearby." if word.glimpsed else f"{doing}, {unit.standing.stance.title()}."
    return text + " OUT OF SUPPLY." * word.cut_off + " No longer there." * word.gone


def _took(rules: Rules, capture: Capture) -> str:
    who = Voice(rules).who
    return (
        f"captured a courier {at(rules.map, capture.hex)}, on his way from {who(capture.sender)} to {who(capture.to)}"
    )


def _namer(view: View, dispatch: Dispatch) -> Namer:
    """Ids are a side's own, so the names are those that the dispatch itself gives."""
    side = view.rules.seats[dispatch.sender]
    return Namer(view.rules, (word.unit for word in dispatch.words if word.unit.side == side))


def _heading(view: View, dispatch: Dispatch) -> str:
    rules, heard, who = view.rules, dispatch.heard, Voice(view.rules).who
    text = f"From {heard.general.name if heard and heard.general else who(dispatch.sender)}"
    if heard:
        text += (f", {at(rules.map, heard.hex)}" if heard.hex else "") + f", after turn {dispatch.turn}"
    if dispatch.capture:
        text = f"CAPTURED: f{text[1:]}, to {who(dispatch.capture.to)}"
    if dispatch.through:
        text += ", in person" if dispatch.through == dispatch.sender else f", shown to you by {who(dispatch.through)}"
    return text


def _contents(view: View, dispatch: Dispatch, only: Place | None) -> Iterator[str]:
    """It is in the sender's own words."""
    rules, side = view.rules, view.rules.seats[dispatch.sender]
    if dispatch.capture and only == dispatch.capture.hex:
        yield f"Its courier was captured {at(rules.map, dispatch.capture.hex)}."
    if dispatch.heard is None:
        yield from ["He had no dispatch with him, only what is under Press."] if only is None else []
        return
    lines = [_meeting(rules, side, met) for met in dispatch.encounters if only in (None, met.hex)]
    lines += [_raid(rules, raid) for raid in dispatch.strikes if only in (None, raid.hex)]
    for event in dispatch.events:
        in_battle = isinstance(event, news.Lost) and event.cause is news.Cause.BATTLE
        known = isinstance(event, news.Addressed) and view.seat in event.seats
        if not in_battle and not known and (only is None or bears_on(event, only)):
            # The account of a head-on meeting is addressed to the force's own commander.
            lines.append(tell(Voice(rules), replace(event, head_on=None) if isinstance(event, news.Moved) else event))
    lines += [f"We {_took(rules, each)}." for each in dispatch.captures if only in (None, each.hex)]
    sightings = [seen for seen in dispatch.sightings if only in (None, seen.hex)]
    bare = [seen for seen in sightings if not (seen.cv or seen.survivors or seen.gone)]
    for seen in sightings:
        if seen not in bare:
            how = "Seen" if seen.turn == dispatch.turn else f"By a captured dispatch of turn {seen.turn},"
            what = sighting_in_words(rules, seen, dispatch.turn)
            where = at(rules.map, seen.hex)
            lines.append(sentence(f"{where}: {what}") if how == "Seen" and not seen.cv else f"{how} {where}: {what}")
    if bare:
        lines.append(f"In sight, of unknown strength: {series((rules.map.label(seen.hex) for seen in bare), 'and')}.")
    if dispatch.capture or only:
        lines += _forces(rules, (word for word in dispatch.words if only in (None, word.unit.hex)))
    yield from lines or ([] if only else ["Nothing to report."])


def _meeting(rules: Rules, side: str, met: Meeting) -> str:
    where, battle = at(rules.map, met.hex), met.battle
    if battle is None:
        enemy = "something" if met.enemy.level == "none" else force_seen(rules, met.enemy)
        return f"{listed(met.units)} met {enemy} {where}, without a battle, and {'stayed' if met.stayed else 'left'}."
    lineups: dict[str, list[str]] = {}
    for each in battle.fighters:
        if each.fought:
            fate = "" if each.after == each.before else f" to {each.after}" if each.after else ", destroyed"
            lineups.setdefault(each.side, []).append(f"{each.id or each.type} (CV {each.before}{fate})")
    sides = [
        f"{'Ours' if each == side else rules.sides[each].name}: {', '.join(units)}." for each, units in lineups.items()
    ]
    return " ".join([f"We {verdict(battle, side)} a battle {where}.", *sides])


def _raid(rules: Rules, raid: Raid) -> str:
    if raid.ours:
        return f"{listed(raid.units)} struck {force_seen(rules, raid.enemy)} {at(rules.map, raid.hex)}."
    return f"Aircraft struck {blocks(raid.before) or 'us'} {at(rules.map, raid.hex)}."
