"""What the page tells of each place, and of the last turn step by step."""

from collections import defaultdict

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.events import own_events, tell
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.phrases import Voice, sentence
from tuxwar_pbem.reports.report import Report
from tuxwar_pbem.reports.sieges import walls_told


def known(report: Report) -> dict[Place, list[str]]:
    """Sentences about each place of which there is more to say than its terrain."""
    view, board = report.view, report.view.rules.map
    notes: dict[Place, list[str]] = defaultdict(list)
    for place in (*board.pp, *board.centres):
        owner = view.world.owners[place]
        what = (
            f"{'Port' if place in board.ports else 'City'}{worth.tail(view.rules, place)}" if place in board.pp else ""
        )
        whose = (
            "yours" if owner == view.side else f"held by the {view.rules.sides[owner].name}" if owner else "nobody's"
        )
        notes[place].append(f"{what or 'Resource centre'}, {whose}.")
    for place in sorted(view.rules.walls):
        notes[place].append(walls_told(view, place))
    for place in sorted(board.ports - board.pp.keys()):
        notes[place].append("A port.")
    for place in sorted(board.works):
        works = "canal" if place in board.canal_hexes else "bridge"
        notes[place].append(f"Its {works} is destroyed." if place in view.world.markers else f"It has a {works}.")
    for seen in report.sightings:
        notes[seen.hex].append(f"Seen {seen.when} ({seen.level}): {seen.text.removesuffix('.')}.")
    for group in report.groups:
        if not group.supplied:
            notes[group.hex].append(f"Out of supply: {', '.join(unit.id for unit in group.units)}.")
    for story in report.stories:
        notes[story.hex].append(story.headline)
    return notes


def replay(report: Report) -> list[dict[str, object]]:
    """Moves, then meetings, then what came of them. A step's `path` has one place if nothing moved."""
    view, voice = report.view, Voice(report.view.rules, report.view.side)
    moves: list[dict[str, object]] = []
    results: list[dict[str, object]] = []
    for event in (*own_events(view), *(each for each in view.events if isinstance(each, news.Public))):
        if path := getattr(event, "path", None) or ([event.hex] if hasattr(event, "hex") else None):
            step = {"path": path, "title": sentence(tell(voice, event).removesuffix(".")), "text": []}
            (moves if isinstance(event, news.Moved) else results).append(step)
    meetings: list[dict[str, object]] = [
        {
            "path": [story.hex],
            "title": story.headline,
            "text": [*story.paragraphs, *(story.battle.paragraphs if story.battle else ())],
        }
        for story in report.stories
    ]
    return moves + meetings + results
