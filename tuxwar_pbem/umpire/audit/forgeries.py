"""What every honest record holds to, apart from what a replay would show. Each function yields what is wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import msgspec

from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.game.amendments import Amendment, SetUnit
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.umpire.audit.archive import Manifest
from tuxwar_pbem.umpire.audit.commitments import revision_hashes
from tuxwar_pbem.umpire.audit.evidence import Evidence


def in_record(evidence: Evidence, record: Record, before: Record | None) -> Iterator[str]:
    """`before` is the turn before's, or None for the opening."""
    turn = before.state.turn + 1 if before else evidence.turns.start
    rules, manifest = evidence.scenarios.of_turn(turn).rules, evidence.manifest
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
    if record.reroll != _rerolls(manifest, turn):
        yield "no rollback that the players were told of accounts for the dice that it used."
    yield from in_changes(evidence, turn, record.amendments)
    left = before.state.units.keys() - before.state.world.relations.keys()
    standing = Counter(used.seat for used in record.sheets if used.stood)
    for seat, side in rules.seats.items():
        ordered = any(ruling.line for ruling in record.posts[seat].rulings)
        own = (evidence.scenarios.since_sheet(turn, used.file) for used in record.sheets if used.seat == seat)
        # A sheet is set aside when its command is folded, even if another then takes the same key.
        sent = any(all(seat in each.seats for each in since) for since in own)
        if standing[seat] != (sent or ordered) or (sent and side in left):
            yield f"the sheets that are listed for {seat} are not those that it could have played by."


def in_revisions(evidence: Evidence) -> Iterator[str]:
    revisions, scenarios = evidence.manifest.revisions, evidence.scenarios.all()
    when = [(evidence.turns.start + 1, 0), *((each.turn, each.after) for each in revisions)]
    numbered = all(each.number == number and each.after >= 0 for number, each in enumerate(revisions, 1))
    if revisions and (not numbered or when != sorted(when) or revisions[-1].turn > evidence.turns.stop):
        yield "the revisions are not in the order of the turns."
    for each, (old, new) in zip(revisions, pairwise(scenarios), strict=True):
        yield from _impossible(new.rules, new.units)
        hashes = revision_hashes(evidence.stored_revision(each), old, new, evidence.manifest.salt)
        if each.told and not all(digest in " ".join(each.told) for _, digest in hashes):
            yield f"the revision for turn {each.turn} is not the one whose hash the players were given."
        if not each.told and msgspec.to_builtins(old.rules) != msgspec.to_builtins(new.rules):
            yield f"the revision for turn {each.turn} changed the rules, and the players were not told."


def in_changes(evidence: Evidence, turn: int, amendments: Sequence[Amendment]) -> Iterator[str]:
    """Each of a turn's amendments is held to the rules that stood when it was made."""
    rules, done = evidence.scenarios.of_turn(turn - 1).rules, 0
    for each in evidence.scenarios.made_for(turn):
        yield from in_amendments(rules, amendments[done : each.after])
        rules, done = each.scenario.rules, each.after
    yield from in_amendments(rules, amendments[done:])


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
