"""What a city is said to be worth: its pp, or its victory points where nothing is ever bought."""

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted


def figure(rules: Rules, place: Place) -> str:
    """For a map or a list: `3`, or `3+1` for 3 points while held and 1 a turn. Empty if there is nothing to say."""
    if place not in rules.map.pp:
        return ""
    if rules.produces:
        return str(rules.map.pp[place])
    held, income = _points(rules, place)
    return f"{held or ''}{f'+{income}' if income else ''}"


def figures(rules: Rules) -> dict[Place, str]:
    return {city: figure(rules, city) for city in rules.map.pp}


def in_words(rules: Rules, city: Place) -> str:
    """`3 pp`, or `3 points, and 1 point a turn`. Empty if there is nothing to say."""
    if rules.produces:
        return f"{rules.map.pp[city]} pp"
    held, income = _points(rules, city)
    return ", and ".join([counted(held, "point")] * bool(held) + [f"{counted(income, 'point')} a turn"] * bool(income))


def tail(rules: Rules, city: Place) -> str:
    """To follow `city`: ` of 3 pp`, ` worth 3 points`, or nothing."""
    value = in_words(rules, city)
    return f" {'of' if rules.produces else 'worth'} {value}" if value else ""


def rank(rules: Rules, city: Place) -> int:
    return rules.map.pp[city] if rules.produces else sum(_points(rules, city))


def caption(rules: Rules) -> str:
    """What a legend calls the figure. Empty if no city has one."""
    if rules.produces:
        return "City's pp" * bool(rules.map.cities)
    if rules.points and rules.points.each_turn:
        return "Victory points; + is each turn"
    return "Victory points, while held" * bool(rules.points and rules.points.holding)


def _points(rules: Rules, city: Place) -> tuple[int, int]:
    name, points = rules.map.name(city), rules.points
    return (points.holding.get(name, 0), points.each_turn.get(name, 0)) if points else (0, 0)
