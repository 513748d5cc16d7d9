"""Replaying a campaign or its archive from the seed and the sheets, and naming the first difference."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tuxwar_pbem.campaign.records import Record, Used
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.formats import as_stored
from tuxwar_pbem.game.questions import Result
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.words import counted, quoted
from tuxwar_pbem.logs.data import log_json
from tuxwar_pbem.logs.story import log_of
from tuxwar_pbem.reports.mail.desk import amendment_in_words as in_words
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.revising.revisions import rule_changes, secret_changes
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn import RULES_VERSION
from tuxwar_pbem.umpire.audit import forgeries
from tuxwar_pbem.umpire.audit.archive import STOPPED
from tuxwar_pbem.umpire.audit.commitments import revision_hashes, scenario_hash, seed_hash, setup_commitment
from tuxwar_pbem.umpire.audit.differences import as_json, first_difference, lettered_as, same_press
from tuxwar_pbem.umpire.audit.evidence import Differs, Evidence, evidence_in
from tuxwar_pbem.umpire.audit.public_sheets import read_as_played
from tuxwar_pbem.umpire.desk.items import in_brief
from tuxwar_pbem.umpire.progress import tracked


def verify(path: Path, *, logs: bool = False) -> Iterator[str]:
    """Yield a line for each thing that holds, and raise `Differs` at the first that does not.

    With `logs`, each turn's log is worded afresh from the replay. Stored prose cannot be compared.
    """
    with _failing("at the start"), evidence_in(path) as evidence:
        yield from _Replay(evidence).run(logs=logs)
        if evidence.campaign:
            evidence.campaign.check_whole()
    yield "Everything replays exactly."


@contextmanager
def _failing(where: str) -> Iterator[None]:
    """Stored rules and records have not been through a scenario's checks, so they can break the engine in any way."""
    try:
        yield
    except (Refused, OSError):
        raise
    except Exception as error:
        what = f"{type(error).__name__}: {quoted(error)}"
        raise Differs(where, f"what is stored cannot be played by the rules ({what}).") from error


class _Replay:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.manifest = evidence, evidence.manifest
        self.scenario = evidence.scenario
        """That of the turn being replayed."""

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    def run(self, *, logs: bool) -> Iterator[str]:
        last: Record | None = None
        if forged := next(forgeries.in_revisions(self.evidence), None):
            raise Differs("at the start", forged)
        for turn in tracked(self.evidence.turns, "Replaying"):
            with _failing(where := f"in turn {turn}" if last else "in the opening"):
                self.scenario = self.evidence.scenarios.of_turn(turn)
                record = self.evidence.record(turn, where)
                yield from self._turn(turn, last, record, where)
                if logs:
                    yield self._log(record)
            last = record
        with _failing("at the end"):
            yield from self._since(last)
        if any(each.rules.map.picture for each in self.evidence.scenarios.all()):
            yield f"The map's picture: {'OK' if self.evidence.has_picture() else 'missing. No ruling depends on it'}."
        for each in self.manifest.rollbacks:
            yield f"Rolled back to turn {each.turn}, with {'new' if each.new_dice else 'the same'} dice: {each.reason}"
        for name, digest in self.manifest.restated.items():
            yield f"To keep its orders and no secret, {name} is struck out otherwise than for its receipt, {digest}."

    def _turn(self, turn: int, before: Record | None, record: Record, where: str) -> Iterator[str]:
        if record.rules_version != RULES_VERSION:
            later = f" If it is honest, tuxwar {quoted(record.release)} can." * (record.rules_version > RULES_VERSION)
            raise Differs(
                where,
                f"it claims version {record.rules_version} of the rules, which this tuxwar cannot replay.{later}",
            )
        if forged := next(forgeries.in_record(self.evidence, record, before), None):
            raise Differs(where, forged)
        if before is None:
            yield from self._commitments(record)
        sheets = [(used, data) for used, data in self.evidence.sheets(turn, record.sheets, where) if used.stood]
        self._replay(before, record, sheets, where)
        self._compare_files(self.evidence.folder(turn), record, where)
        yield f"{where[3:].capitalize()}: OK" + (f", {counted(len(record.sheets), 'sheet')}." if before else ".")
        yield from self._revisions(turn, "before this turn")
        yield from (f"  Amended before this turn: {in_words(self.rules, each)}" for each in record.amendments)
        yield from (f"  {in_brief(item)}" for item in record.desk if item.reply)
        results = [each for each in record.answers.values() if isinstance(each, Result) and each.survivors is not None]
        for how, reported in (("the umpire entered", False), ("the players reported", True)):
            if entered := sum(each.reported is reported for each in results):
                yield f"  Taken as {how}: {counted(entered, 'tabletop result')}."

    def _revisions(self, turn: int, when: str) -> Iterator[str]:
        for change in (each for each in self.manifest.handovers if each.turn == turn):
            yield f"  Handed over {when}: {change.seat}, to {'a bot' if change.to_bot else 'another player'}."
        for each, (old, new) in zip(self.manifest.revisions, pairwise(self.evidence.scenarios.all()), strict=True):
            if each.turn == turn:
                yield f"  Revised {when}{'' if each.told else ', in secret'}. The reason: {each.reason}"
                yield from (f"    {line}" for line in (*rule_changes(old.rules, new.rules), *secret_changes(old, new)))
                hashes = revision_hashes(self.evidence.stored_revision(each), old, new, self.manifest.salt)
                yield from (f"    Hash of the revised {what}  {digest}" for what, digest in hashes if each.told)

    def _log(self, record: Record) -> str:
        game = self._game(record)
        views = {seat: game.view(seat) for seat in record.posts}
        return Templates().render(
            "umpire.txt", log=log_of(self.rules, record.state, record.events, views, record.amendments)
        )

    def _since(self, last: Record | None) -> Iterator[str]:
        """What came after the last turn."""
        manifest, turn, where = self.manifest, self.manifest.last_turn + 1, "at the end"
        if last is None:
            raise Differs(where, f"the last turn is said to be {turn - 1}, which is before the first.")
        for folder in self.evidence.stray_records():
            stray = folder.removeprefix("turns/").lstrip("0") or 0
            raise Differs(where, f"there is a record of turn {stray}, though the last is said to be {turn - 1}.")
        ending = last.state.world.ending
        # Only a game that is over has an archive.
        if manifest.ending not in ([ending] if ending else [STOPPED, None] if self.evidence.campaign else [STOPPED]):
            raise Differs(where, "the game is said to have ended otherwise than its last turn did.")
        if forged := next(forgeries.in_changes(self.evidence, turn, manifest.amendments), None):
            raise Differs(where, forged)
        for _ in self.evidence.sheets(turn, manifest.unplayed, f"in turn {turn}"):
            pass
        if manifest.unplayed:
            yield f"Turn {turn}: not played; its {counted(len(manifest.unplayed), 'sheet')} OK."
        yield from self._revisions(turn, "since the last turn")
        yield from (f"  Amended since the last turn: {in_words(self.rules, each)}" for each in manifest.amendments)
        yield from (f"  {in_brief(item)}" for item in manifest.desk if item.reply)
        if manifest.ending:
            yield f"After turn {turn - 1}: {Voice(self.rules).ending(manifest.ending)}"

    def _commitments(self, record: Record) -> Iterator[str]:
        scenario, seed = scenario_hash(self.evidence.stored_scenario, self.manifest.salt), seed_hash(self.manifest.seed)
        for post in record.posts.values():
            if (post.scenario_hash, post.seed_hash) != (scenario, seed):
                what = "seed" if post.scenario_hash == scenario else "scenario"
                raise Differs("at the start", f"the {what} is not the one whose hash the first report published.")
        yield "Compare these with your first report and your welcome mail:"
        yield f"  Scenario  {scenario}"
        yield f"  Seed      {seed}"
        if not self.rules.public_setup:
            yield f"  Set-up    {setup_commitment(self.evidence.scenario, self.manifest.salt)}"

    def _game(self, record: Record, scenario: Scenario | None = None) -> Game:
        scenario = scenario or self.scenario
        dice = SeededDice(self.manifest.seed, record.reroll)
        return Game(
            rules=scenario.rules,
            script=scenario.events,
            state=record.state,
            events=record.events,
            posts=record.posts,
            dice=dice,
        )

    def _replay(self, before: Record | None, record: Record, sheets: list[tuple[Used, bytes]], where: str) -> None:
        if before is None:
            game = Game.new(self.evidence.scenario, self.manifest.seed)
        else:
            scenarios, turn = self.evidence.scenarios, before.state.turn + 1
            game = replace(
                self._game(record, scenarios.of_turn(turn - 1)),
                state=before.state,
                events=before.events,
                settings=record.options,
            )
            stood = {
                used.seat: read_as_played(data, used.file, scenarios.since_sheet(turn, used.file), turn, used.seat)
                for used, data in sheets
            }
            short = {used.seat: used.short_forms and record.format > 1 for used, _ in sheets}
            stood = {seat: replace(sheet, short_forms=short[seat]) for seat, sheet in stood.items()}
            game = game.step(
                stood,
                addenda=record.addenda,
                amendments=record.amendments,
                revisions=scenarios.made_for(turn),
                answers=record.answers,
            )
        if inputs := game.begun or game.played:
            self._same(record.plans, as_stored(inputs.plans, record.format), "plans", where)
        if game.questions:
            raise Differs(where, f"the replay asks {game.questions[0].key}, to which no answer is stored.")
        self._same(record.events, as_stored(game.events, record.format), "events", where)
        self._same(record.state, as_stored(lettered_as(record.state, game.state), record.format), "state", where)
        for seat, post in record.posts.items() if before else ():
            if not same_press(post, game.posts[seat]):
                raise Differs(where, f"the press or the gazette that {seat} was sent is not what the sheets hold.")

    def _same(self, stored: object, replayed: object, what: str, where: str) -> None:
        if stored != replayed:
            found = first_difference(as_json(stored), as_json(replayed), what)
            raise Differs(where, found or f"the stored {what} and the replay differ.")

    def _compare_files(self, folder: str, record: Record, where: str) -> None:
        """The log, and the reports where they are at hand, must say what the record does."""
        log = msgspec.json.decode(log_json(self.rules, record.state, record.events, record.plans, record.format))
        expected = {f"{folder}/umpire.json": log}
        for seat in record.posts if self.evidence.campaign else ():
            expected[f"{folder}/reports/{seat}/report.json"] = as_json(self._game(record).view(seat))
        for name, replayed in expected.items():
            if found := first_difference(self.evidence.json(name, where), replayed, name):
                raise Differs(where, found)
