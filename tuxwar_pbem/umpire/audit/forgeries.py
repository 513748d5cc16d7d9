"""What every honest record holds to, apart from what a replay would show. Each function yields what is wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.game.amendments import Amendment, SetUnit
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.umpire.audit.archive import Manifest
from tuxwar_pbem.umpire.audit.evidence import Evidence


def in_record(evidence: Evidence, record: Record, before: Record | None) -> Iterator[str]:
    """`before` is the turn before's, or None for the opening."""
    rules, manifest = evidence.rules, evidence.manifest
    # An older format is compared in fewer fields, so a record may not claim one falsely.
    if not max(1, before.format if before else evidence.first_format) <= record.format <= manifest.format:
        yield f"its record claims format {record.format}, which does not fit the files before and after it."
    if not re.fullmatch(r"[0-9]+\.[0-9][\w.+-]{0,40}", record.release, re.ASCII):
        yield f"its record claims to come from {quoted(record.release)}, which is no release of tuxwar."
    if record.posts.keys() != rules.seats.keys():
        yield "its record does not have a report for each side."
    if before is None:
        yield from _impossible(rules, evidence.scenario.units)
        if any((record.amendments, record.sheets, record.addenda, record.plans, record.answers, record.events)):
            yield "its record has orders or events, though no turn had been played."
        return
    if before.state.world.ending:
        yield "the game had already ended."
    if record.reroll != _rerolls(manifest, before.state.turn + 1):
        yield "no rollback that the players were told of accounts for the dice that it used."
    yield from in_amendments(rules, record.amendments)
    standing = Counter(used.seat for used in record.sheets if used.stood)
    for seat, side in rules.seats.items():
        ordered = any(ruling.line for ruling in record.posts[seat].rulings)
        sent = any(used.seat == seat for used in record.sheets)
        if standing[seat] != (sent or ordered) or (sent and side not in before.state.world.relations):
            yield f"the sheets that are listed for {seat} are not those that it could have played by."


def in_amendments(rules: Rules, amendments: Iterable[Amendment]) -> Iterator[str]:
    return _impossible(rules, (each for each in amendments if isinstance(each, SetUnit) and each.cv))


def _impossible(rules: Rules, units: Iterable[Unit | SetUnit]) -> Iterator[str]:
    for unit in units:
        if unit.type not in rules.units or unit.cv not in rules.units[unit.type].steps:
            yield f"{quoted(unit.id)} has a type or a CV that the rules do not."


def _rerolls(manifest: Manifest, turn: int) -> int:
    """A turn was last played after the last rollback that undid it, and before any other."""
    last = max((n for n, each in enumerate(manifest.rollbacks, 1) if each.turn <= turn), default=0)
    return sum(each.new_dice for each in manifest.rollbacks[:last])
