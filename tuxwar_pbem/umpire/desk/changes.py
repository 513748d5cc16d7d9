"""Each kind of amendment: the words that ask for it, and whether the position allows it."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game import intel
from tuxwar_pbem.game.amendments import (
    Amendment,
    Request,
    Rumour,
    SetMarker,
    SetMix,
    SetOwner,
    SetPoints,
    SetPp,
    SetRelation,
    SetTreasury,
    SetUnit,
)
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.standing import rules_in
from tuxwar_pbem.game.terms import Level, Relation
from tuxwar_pbem.game.units import Unit, where_it_belongs
from tuxwar_pbem.game.victory import points_of
from tuxwar_pbem.game.words import fold, listed, quoted, side_named, suggest, whole_number, yes_or_no
from tuxwar_pbem.reading.typed import side_lookup
from tuxwar_pbem.truth.savings import savings_of
from tuxwar_pbem.umpire.desk import assigning, riders
from tuxwar_pbem.umpire.views import current_state

Values = Mapping[str, str]

_RELATIONS = {"ally": Relation.ALLIED, "alliance": Relation.ALLIED, **{str(each): each for each in Relation}}
_RUMOURED = (Level.CONTACT, Level.LIMITED, Level.ESTIMATE, Level.DETAILED)
_MOST = 999
_MOST_SAVED = 99_999
_MOST_RUMOURED = 40


class ChangeKind(NamedTuple):
    words: tuple[str, ...]
    """The keys that it must have, in the order of the command line. One is the kind's own name."""
    options: Mapping[str, str]
    """The keys that it may have, each with its help."""
    make: Callable[[Campaign, Values, str], Amendment]
    """From the values and the reason."""

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.words, *self.options)


def amendment_for(campaign: Campaign, request: Request) -> Amendment:
    kind = KINDS[request.kind]
    if missing := [f"`{key}`" for key in kind.words if key not in request.values]:
        raise Refused(f"An amendment of `{request.kind}` needs {listed(missing)}. Add it, with its value.")
    return kind.make(campaign, request.values, request.reason)


def place_of(rules: Rules, text: str) -> Place:
    place = rules.map.find(text)
    if place is None:
        raise Refused(
            f"There is no place called {quoted(text)}. {suggest(text, rules.map.places or rules.map.names.values())}"
        )
    return place


def _in_game(campaign: Campaign, side: str) -> bool:
    return side in campaign.rules.independents or side in map(campaign.head.side_of, campaign.head.playing)


def _side(campaign: Campaign, text: str) -> str:
    return side_lookup({key: side.name for key, side in sorted(campaign.rules.sides.items())}, text)


def _on_the_map(campaign: Campaign, text: str) -> str:
    if not _in_game(campaign, side := _side(campaign, text)):
        raise Refused(f"{side} has left the game. Name another side.")
    return side


def _playing(campaign: Campaign, text: str) -> str:
    if (side := _on_the_map(campaign, text)) in campaign.rules.independents:
        raise Refused(f"{side} are independent, and have only blocks, cities and relations. Name a player's side.")
    return side


def _amount(text: str, now: int, least: int = 0, most: int = _MOST) -> int:
    """A number, or with a sign a change to `now`."""
    if (number := whole_number(text := text.strip().replace("−", "-"))) is None:
        raise Refused(f"{quoted(text)} is not a number. Write 3 for three, +1 for one more, or -1 for one less.")
    total = now + number if text[0] in "+-" else number
    if not least <= total <= most:
        raise Refused(f"It is {now} now, and that would make it {total}. Keep it from {least} to {most}.")
    if total == now:
        raise Refused(f"It is {now} already. Give another number.")
    return total


def _type_of(rules: Rules, text: str) -> str:
    named = {fold(word): code for code, kind in rules.units.items() for word in (kind.name, code)}
    if fold(text) not in named:
        raise Refused(f"There is no unit type {quoted(text)}. {suggest(text, rules.units)}")
    return named[fold(text)]


def _need_possible(rules: Rules, code: str, cv: int, place: Place) -> None:
    if cv and cv not in rules.units[code].steps:
        raise Refused(f"{code} have no step of CV {cv}. Use {listed([0, *rules.units[code].steps], 'or')}.")
    if needs := where_it_belongs(rules, code, place):
        noun = rules.map.noun
        raise Refused(f"{code} cannot be in {rules.map.label(place)}. Put it {needs}, and not in a foreign {noun}.")


def unit_change(campaign: Campaign, side: str, name: str, cv: int | None, at: str | None, reason: str) -> SetUnit:
    state = current_state(campaign)
    rules, own = rules_in(campaign.rules, state.world), state.units[side]
    parts = re.fullmatch(r"([A-Za-z]+) ?([1-9][0-9]{0,3})", name.strip())
    if parts is None or (code := parts[1].upper()) not in rules.units or not _in_game(campaign, side):
        raise Refused(f"{quoted(name)} is not an id of {side}. {suggest(name, [unit.id for unit in own])}")
    unit_id = code + parts[2]
    was = next((unit for unit in own if unit.id == unit_id), None)
    place = place_of(rules, at) if at else was.hex if was else None
    cv = was.cv if was and cv is None else cv
    if place is None or cv is None or not (was or cv):
        raise Refused(f"{unit_id} of {side} is not on the map. To put it there, give both --cv and --at.")
    if was and (cv, place) == (was.cv, was.hex):
        raise Refused(f"That leaves {unit_id} as it is. Give another --cv or --at.")
    full = side in rules.players and sum(unit.type == code for unit in own) >= rules.sides[side].mix.get(code, 0)
    if full and not was:
        raise Refused(f"The counter mix of {side} has no {code} left. Remove one with --cv 0, or add to the `pool`.")
    _need_possible(rules, code, cv, place)
    return SetUnit(reason, side, unit_id, code, cv, place)


def _unit(campaign: Campaign, values: Values, reason: str) -> SetUnit:
    cv = whole_number(values["cv"]) if "cv" in values else None
    if "cv" in values and (cv is None or not values["cv"].strip()[0].isdigit()):
        raise Refused(f"{quoted(values['cv'])} is not a CV. Give the block's new CV, or 0 to remove it.")
    return unit_change(campaign, _side(campaign, values["side"]), values["unit"], cv, values.get("at"), reason)


def owner_change(campaign: Campaign, where: str, owner: str, reason: str) -> SetOwner:
    place = place_of(campaign.rules, where)
    side = None if fold(owner) == "nobody" else _side(campaign, owner)
    if place not in current_state(campaign).world.owners:
        raise Refused(f"{campaign.rules.map.label(place)} has no owner to change. Name a city or a resource centre.")
    if side and not _in_game(campaign, side):
        raise Refused(f"{side} has left the game. Name another side, or nobody.")
    return SetOwner(reason, place, side)


def marker_change(campaign: Campaign, where: str, destroyed: bool, reason: str) -> SetMarker:
    board, place = campaign.rules.map, place_of(campaign.rules, where)
    if place not in board.works and destroyed:
        raise Refused(f"{board.label(place)} has no bridge or canal. {suggest(place, sorted(board.works))}")
    return SetMarker(reason, place, destroyed)


def _marker(campaign: Campaign, values: Values, reason: str) -> SetMarker:
    if (destroyed := yes_or_no(values["to"])) is None:
        raise Refused(f"A marker cannot be {quoted(values['to'])}. Write on or off.")
    return marker_change(campaign, values["marker"], destroyed, reason)


def _pp(campaign: Campaign, values: Values, reason: str) -> SetPp:
    rules = rules_in(campaign.rules, current_state(campaign).world)
    if (city := place_of(rules, values["pp"])) not in rules.map.pp:
        raise Refused(f"{rules.map.label(city)} is not a city, so it has no pp. `tuxwar revise` can make it one.")
    return SetPp(reason, city, _amount(values["to"], rules.map.pp[city]))


def _treasury(campaign: Campaign, values: Values, reason: str) -> SetTreasury:
    """A side with commands stands for its chief."""
    rules = campaign.rules
    seat = side_named({seat: rules.seat_name(seat) for seat in campaign.head.playing}, values["treasury"])
    seat = seat or rules.chief(_playing(campaign, values["treasury"]))
    now = savings_of(rules, current_state(campaign), rules.seats[seat])[seat]
    return SetTreasury(reason, rules.seats[seat], seat, _amount(values["to"], now, -_MOST_SAVED, _MOST_SAVED))


def _points(campaign: Campaign, values: Values, reason: str) -> SetPoints:
    if campaign.rules.points is None:
        raise Refused("This scenario has no victory points. `tuxwar revise` can add `points` to it.")
    side = _playing(campaign, values["points"])
    now = points_of(campaign.rules, current_state(campaign).world, side)
    return SetPoints(reason, side, _amount(values["to"], now, -_MOST_SAVED, _MOST_SAVED) - now)


def _relation(campaign: Campaign, values: Values, reason: str) -> SetRelation:
    one, other = _on_the_map(campaign, values["relation"]), _on_the_map(campaign, values["with"])
    if one == other:
        raise Refused("That is the same side twice. Name two sides.")
    if (relation := _RELATIONS.get(fold(values["to"]))) is None:
        raise Refused(f"{quoted(values['to'])} is not a relation. Use {listed(Relation, 'or')}.")
    if current_state(campaign).world.relations[one][other] is relation:
        raise Refused(f"That is how {one} and {other} stand already. Give another relation.")
    return SetRelation(reason, (one, other), relation)


def _pool(campaign: Campaign, values: Values, reason: str) -> SetMix:
    state, side = current_state(campaign), _playing(campaign, values["side"])
    rules = rules_in(campaign.rules, state.world)
    code = _type_of(rules, values["pool"])
    on_map = sum(unit.type == code for unit in state.units[side])
    return SetMix(reason, side, code, on_map + _amount(values["to"], rules.sides[side].mix.get(code, 0) - on_map))


def _rumour(campaign: Campaign, values: Values, reason: str) -> Rumour:
    rules, state, side = campaign.rules, current_state(campaign), _playing(campaign, values["side"])
    place, strangers = place_of(rules, values["rumour"]), sorted(state.world.strangers[side])
    known, label = state.knowledge[side], rules.map.label(place)
    if place in known.watched or any(unit.hex == place for unit in state.units[side]):
        raise Refused(f"{side} can see {label} for itself. Put the rumour somewhere out of its sight.")
    level = next((each for each in _RUMOURED if each == fold(values.get("level", Level.ESTIMATE))), None)
    if level is None:
        raise Refused(f"{quoted(values['level'])} is not a level of intelligence. Use {listed(_RUMOURED, 'or')}.")
    whose = [_on_the_map(campaign, values["of"])] if "of" in values else strangers
    if not whose or not set(whose) <= set(strangers):
        raise Refused(f"{side} knows where its own and its allies' blocks are. Tell of another side's.")
    there = [unit for other in whose for unit in state.units[other] if unit.hex == place]
    if "blocks" not in values and not there:
        raise Refused(f"There is no such force at {label} to tell of. For a false rumour, give --blocks IN-4,AR-2.")
    if "blocks" in values and whose[1:]:
        raise Refused(f"Say whose blocks they are, with --of and {listed(whose, 'or')}.")
    blocks = _blocks(rules, values["blocks"], whose[0], place) if "blocks" in values else there
    told = intel.describe(rules, place, state.turn, level, {unit.side for unit in blocks}, blocks)
    return Rumour(reason, side, told, false=intel.faces(rules, blocks) != intel.faces(rules, there))


def _blocks(rules: Rules, text: str, side: str, place: Place) -> list[Unit]:
    blocks = []
    for word in re.split(r"\s*[,;]\s*|(?<=[0-9])\s+", text.strip("[], ")):
        if (parts := re.fullmatch(r"(.+?) ?[-–] ?([1-9][0-9]?)", word)) is None:
            raise Refused(f"{quoted(word)} is not a block. Write its type and its CV, as IN-4.")
        _need_possible(rules, code := _type_of(rules, parts[1]), cv := int(parts[2]), place)
        blocks.append(Unit(side, "", code, cv, place))
    if len(blocks) > _MOST_RUMOURED:
        raise Refused(f"A rumour tells of at most {_MOST_RUMOURED} blocks. Give fewer.")
    return blocks


KINDS = {
    "unit": ChangeKind(("side", "unit"), {"cv": "its CV. 0 removes it.", "at": "the place where it is."}, _unit),
    "owner": ChangeKind(
        ("owner", "to"), {}, lambda campaign, v, reason: owner_change(campaign, v["owner"], v["to"], reason)
    ),
    "marker": ChangeKind(("marker", "to"), {}, _marker),
    "pp": ChangeKind(("pp", "to"), {}, _pp),
    "treasury": ChangeKind(("treasury", "to"), {}, _treasury),
    "points": ChangeKind(("points", "to"), {}, _points),
    "relation": ChangeKind(("relation", "with", "to"), {}, _relation),
    "pool": ChangeKind(("side", "pool", "to"), {}, _pool),
    "rumour": ChangeKind(
        ("side", "rumour"),
        {
            "blocks": "what is said to be there, as IN-4,AR-2. Without it the rumour is true.",
            "of": "the side whose blocks they are.",
            "level": "how much it tells: contact, limited, estimate (the default) or detailed.",
        },
        _rumour,
    ),
    "command": ChangeKind(("command",), assigning.OPTIONS, assigning.assign),
    "delay": ChangeKind(("delay",), {"turns": "how long the rider is held; 1 unless given."}, riders.delay),
    "lose": ChangeKind(("lose",), {}, riders.lose),
    "forge": ChangeKind(
        ("forge", "text"), {"instead": "yes, to put it in place of the sender's own letters."}, riders.forge
    ),
}
