"""The symbols that a counter may show, and which of them suits a unit type."""

import re
from enum import StrEnum

from tuxwar_pbem.game.rules import Rules, UnitType
from tuxwar_pbem.game.terms import Arm, Duty, Period
from tuxwar_pbem.game.words import fold


class Symbol(StrEnum):
    SWORDS = "swords"
    SPEARS = "spears"
    ARCHERS = "archers"
    SKIRMISHERS = "skirmishers"
    MUSKETS = "muskets"
    LIGHT_INFANTRY = "light infantry"
    GUARDS = "guards"
    INFANTRY = "infantry"
    MOUNTAIN_TROOPS = "mountain troops"
    MARINES = "marines"
    PARATROOPS = "paratroops"
    ENGINEERS = "engineers"
    LEADER = "leader"
    FORT = "fort"
    HORSE = "horse"
    LIGHT_HORSE = "light horse"
    CAMELS = "camels"
    ELEPHANTS = "elephants"
    CHARIOTS = "chariots"
    TANKS = "tanks"
    HALF_TRACKS = "half-tracks"
    SIEGE_ENGINES = "siege engines"
    GUNS = "guns"
    HOWITZERS = "howitzers"
    ROCKETS = "rockets"
    WAGONS = "wagons"
    TRUCKS = "trucks"
    GOODS = "goods"
    GALLEYS = "galleys"
    SAILING_SHIPS = "sailing ships"
    BOATS = "boats"
    WARSHIPS = "warships"
    CARRIERS = "carriers"
    SUBMARINES = "submarines"
    BIRDS = "birds"
    BALLOONS = "balloons"
    FIGHTERS = "fighters"
    BOMBERS = "bombers"
    HELICOPTERS = "helicopters"


_Choice = Symbol | tuple[Symbol, Symbol, Symbol]
"""One for all periods, or one for each, oldest first."""

_FOOT = Symbol.SWORDS, Symbol.MUSKETS, Symbol.INFANTRY
_GUNS = Symbol.SIEGE_ENGINES, Symbol.GUNS, Symbol.HOWITZERS
_FAST = Symbol.HORSE, Symbol.HORSE, Symbol.TANKS
_SUPPLY = Symbol.WAGONS, Symbol.WAGONS, Symbol.TRUCKS
_SHIPS = Symbol.GALLEYS, Symbol.SAILING_SHIPS, Symbol.WARSHIPS
_FLIERS = Symbol.BIRDS, Symbol.BALLOONS, Symbol.FIGHTERS
_CARRIED = Symbol.CHARIOTS, Symbol.LIGHT_HORSE, Symbol.HALF_TRACKS
_LIGHT = Symbol.SKIRMISHERS, Symbol.LIGHT_INFANTRY, Symbol.INFANTRY

_WORDS: dict[str, _Choice] = {
    **{symbol.value: symbol for symbol in Symbol},
    "foot": _FOOT,
    "cavalry": Symbol.HORSE,
    "artillery": _GUNS,
    "armour": Symbol.TANKS,
    "supply": _SUPPLY,
    "ships": _SHIPS,
    "aircraft": _FLIERS,
}
SYMBOL_WORDS = tuple(_WORDS)
"""What a unit type's `symbol` may be."""

_NAMED: dict[Arm, dict[str, _Choice]] = {
    Arm.GROUND: {
        "elephant": Symbol.ELEPHANTS,
        "camel|dromedar": Symbol.CAMELS,
        "chariot": Symbol.CHARIOTS,
        "catapult|ballista|trebuchet|onager|mangonel|bolt": Symbol.SIEGE_ENGINES,
        "rocket|missile(s|$)": (Symbol.ARCHERS, Symbol.ROCKETS, Symbol.ROCKETS),
        "cannon|bombard|gun(s|$)": (Symbol.GUNS, Symbol.GUNS, Symbol.HOWITZERS),
        "artiller|batter(y|ie)|howitzer|mortar|siege|anti ?(tank|air)|flak": _GUNS,
        "light (horse|cav|drag)|(horse|mounted) (arch|bow)|hussar|cossack|lancer|uhlan": Symbol.LIGHT_HORSE,
        "horse|caval|kavall|knight|cataphract|cuirass|dragoon|mounted|rider|equites": Symbol.HORSE,
        "mechani|motori|half ?track|panzer ?gren|armou?red (inf|car)": _CARRIED,
        "tank|panzer": Symbol.TANKS,
        "archer|(long|cross)?bow": Symbol.ARCHERS,
        "spear|pike|hoplite|phalan|halberd": Symbol.SPEARS,
        "para(troop|chut|s?$)|airborne": Symbol.PARATROOPS,
        "marine|amphib": Symbol.MARINES,
        "mountain|alpin|hill": Symbol.MOUNTAIN_TROOPS,
        "engineer|sapper|pioneer|ponto": Symbol.ENGINEERS,
        "sling|javelin|peltast|velite": Symbol.SKIRMISHERS,
        "skirmish|light (inf|foot|troop)|jae?ger|voltigeur|rifles|riflemen|guerr?illa|irregular": _LIGHT,
        "guard|garde|grenadier": (Symbol.SPEARS, Symbol.GUARDS, Symbol.GUARDS),
        "(general|leader|commander|marshal|king)s?$|headquarter|hq|staff": Symbol.LEADER,
        "fort(s|$|ress|ifi)|garrison|castle": Symbol.FORT,
        "sword": Symbol.SWORDS,
        "musket|arquebus": Symbol.MUSKETS,
        "foot|infant|legion|militia|lev(y|ie)|warband|landwehr|line|fusilier": _FOOT,
        "armou?r": (Symbol.SWORDS, Symbol.HORSE, Symbol.TANKS),
        "wagon|baggage": Symbol.WAGONS,
        "truck|lorr": Symbol.TRUCKS,
    },
    Arm.NAVAL: {
        "submarine|subs?$|u ?boat": Symbol.SUBMARINES,
        "carrier": Symbol.CARRIERS,
        "galley|[a-z]+reme|longship|dromon": Symbol.GALLEYS,
        "sail|galleon|cogs?$|carrack|of the line": Symbol.SAILING_SHIPS,
        "ironclad|steam|monitor|dreadnought": Symbol.WARSHIPS,
        "[a-z]*boat|barge|canoe|sloop|cutter": (Symbol.BOATS, Symbol.BOATS, Symbol.WARSHIPS),
    },
    Arm.AIR: {
        "heli|gunship": Symbol.HELICOPTERS,
        "balloon|airship|zeppelin": Symbol.BALLOONS,
        "fighter|interceptor": Symbol.FIGHTERS,
        "bomber|transport": Symbol.BOMBERS,
    },
}
"""How the words of a type's name may begin. The first that fits is taken, so horse artillery has guns."""


def symbol_of(rules: Rules, code: str) -> Symbol | None:
    """None if neither the scenario nor the type has made a choice."""
    kind = rules.units[code]
    given = _WORDS.get(kind.symbol or "")
    if given is None and rules.symbols is None:
        return None
    choice = given or _by_duty(kind) or _by_name(kind) or _by_data(rules, kind)
    return choice if isinstance(choice, Symbol) else choice[list(Period).index(rules.symbols or Period.MODERN)]


def _by_duty(kind: UnitType) -> _Choice | None:
    if kind.arm is not Arm.GROUND or kind.duty is Duty.COMBAT:
        return None
    named = _by_name(kind)
    if named in (Symbol.WAGONS, Symbol.TRUCKS, Symbol.CAMELS):
        return named
    return _SUPPLY if kind.duty is Duty.SUPPLY else Symbol.GOODS


def _by_name(kind: UnitType) -> _Choice | None:
    name = " ".join(map(fold, re.findall(r"\w+", kind.name)))
    return next((choice for words, choice in _NAMED[kind.arm].items() if re.search(rf"\b({words})", name)), None)


def _by_data(rules: Rules, kind: UnitType) -> _Choice:
    if kind.arm is not Arm.GROUND:
        return _SHIPS if kind.arm is Arm.NAVAL else _FLIERS
    moves = sorted(rules.units[code].move for code in rules.troops) or [kind.move]
    usual = moves[(len(moves) - 1) // 2]
    if kind.move > usual:
        return _FAST
    # Guns are what is slow, and fires first.
    first = next((each for code, each in rules.units.items() if code in rules.troops), None) is kind
    return _GUNS if kind.move < usual and first else _LIGHT if kind.at_home_in else _FOOT
