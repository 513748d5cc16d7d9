"""The players' rulebook, written from a scenario's public rules."""

from itertools import chain

from tuxwar_pbem.game.almanac.outlook import dated
from tuxwar_pbem.game.intel import band
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Arm, Level, Stance
from tuxwar_pbem.game.victory import aim, in_words, who_wins
from tuxwar_pbem.reports import clauses
from tuxwar_pbem.reports.almanac.chapter import chapter_of, scoring
from tuxwar_pbem.reports.cast import cast_of
from tuxwar_pbem.reports.colours import side_colours
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.ground.gazetteer import gazetteer, terrain_effects
from tuxwar_pbem.reports.pages import data_address
from tuxwar_pbem.reports.plain import plain_text
from tuxwar_pbem.reports.render import Templates, scalar
from tuxwar_pbem.reports.render.direction import directed_text


def rulebook(templates: Templates, rules: Rules, picture: bytes = b"") -> dict[str, bytes]:
    """`picture` is the map with no forces on it. Without one, the page shows no map."""
    scouting = rules.scouting
    page = templates.render(
        "rulebook.html",
        rules=rules,
        picture=data_address(picture) if picture else None,
        colours=side_colours(rules),
        cast=cast_of(rules),
        stances=list(Stance),
        results=clauses.results(rules),
        tabletop=clauses.tabletop_terms(),
        notes={code: clauses.unit_notes(kind, rules.map) for code, kind in rules.units.items()},
        restrictions={side: clauses.restrictions(rules, side) for side in rules.sides},
        worth=worth.figures(rules),
        goals=[(goal.sides[0] if goal.side else None, in_words(goal)) for goal in rules.victory.goals],
        aims=[aim(goal) for goal in rules.victory.goals],
        almanac=chapter_of(rules),
        scoring=list(scoring(rules)),
        last_turn=dated(rules, rules.last_turn) if rules.last_turn else None,
        who_wins=[who_wins(rules, goal) for goal in rules.victory.goals],
        shared_goals=any(len(goal.sides) > 1 for goal in rules.victory.goals),
        bands=[band(rules, scouting.first_band * scouting.band_factor**power, Level.LIMITED) for power in range(3)],
        time_notes={time: clauses.time_notes(rules, light) for time, light in rules.combat.times.items()},
        pursuit=clauses.pursuit_in_words(rules),
        terrains={word: terrain_effects(rules, word) for word in rules.map.terrain_types},
        gazetteer=(places := gazetteer(rules)),
        anchors={entry.name: f"place-{number}" for number, entry in enumerate(chain(*places.values()))},
        quoted=next((scalar(name) for name in rules.map.places if scalar(name) != name), None),
        flak=rules.combat.flak and any(set(rules.units[code].hits) - {Arm.GROUND} for code in rules.troops),
    )
    return {"rules.html": page.encode(), "rules.txt": directed_text(plain_text(page)).encode()}
