"""Keeps the modules and names of release 0.1.0 importable, whatever they are called today."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

_PACKAGE = "tuxwar_pbem."

MODULES: dict[str, str] = {
    "bots.air": "bots.classic.air",
    "bots.assaults": "bots.classic.assaults",
    "bots.economy": "bots.classic.economy",
    "bots.garrisons": "bots.classic.garrisons",
    "bots.marches": "bots.classic.marches",
    "bots.navy": "bots.classic.navy",
    "bots.odds": "bots.classic.odds",
    "bots.outlook": "bots.classic.outlook",
    "bots.staff": "bots.classic.staff",
    "bots.temper": "bots.classic.temper",
    "game.hexes": "game.map.grid",
    "reports.compiled": "reports.render.compiled",
    "umpire.amending": "umpire.desk.amending",
    "umpire.archive": "umpire.audit.archive",
    "umpire.asking": "umpire.intake.request_words",
    "umpire.bot_game": "design.bot_game",
    "umpire.carrying": "umpire.delivery.sending",
    "umpire.commitments": "umpire.audit.commitments",
    "umpire.deadlines": "umpire.turns.deadlines",
    "umpire.demo": "umpire.turns.demo",
    "umpire.doctor": "umpire.delivery.doctor",
    "umpire.drafting": "design.drafting",
    "umpire.explaining": "umpire.desk.explaining",
    "umpire.invariants": "design.invariants",
    "umpire.letters": "umpire.delivery.report_mail",
    "umpire.mailed_sheets": "umpire.intake.mailed_sheets",
    "umpire.map_slips": "design.map_lint",
    "umpire.pausing": "umpire.turns.pausing",
    "umpire.post": "umpire.delivery.mailing",
    "umpire.publish": "umpire.delivery.report_files",
    "umpire.receiving": "umpire.intake.receiving",
    "umpire.replies": "umpire.intake.replies",
    "umpire.requests": "umpire.intake.requests",
    "umpire.roster": "umpire.desk.roster",
    "umpire.running": "umpire.turns.running",
    "umpire.sheets": "umpire.intake.sheets",
    "umpire.simulate": "design.simulate",
    "umpire.slips": "design.lint",
    "umpire.stand_in": "umpire.turns.stand_in",
    "umpire.start": "umpire.turns.start",
    "umpire.status": "umpire.turns.status",
    "umpire.summary": "design.summary",
    "umpire.tabletop": "umpire.turns.tabletop",
    "umpire.tick": "umpire.turns.tick",
    "umpire.undoing": "umpire.desk.undoing",
    "umpire.verifying": "umpire.audit.verifying",
}
"""Where each module has gone. Its old path gives the very same module."""

NAMES: dict[str, dict[str, str]] = {
    "bots.classic.economy": {"deploy": "bots.chores:deploy"},
    "bots.travel": {
        "Trip": "game.ways.reach:Trip",
        "trips": "game.ways.reach:trips",
        "landings": "game.ways.reach:landings",
    },
    "campaign.head": {"Aside": "orders.addendum:Addendum", "Pause": "campaign.pause:Pause"},
    "campaign.inbox": {"has": "umpire.retired:has"},
    "campaign.outbox": {"Letter": "EmailFile"},
    "design.lint": {"slips": "lint"},
    "design.map_lint": {"map_slips": "lint_map"},
    "design.simulate": {"Fault": "Finding"},
    "logs.story": {"Camp": "SeatLog"},
    "game.map": {
        "SYMBOLS": "game.map.grid:SYMBOLS",
        "MapHex": "game.references:MapPlace",
        "SideKey": "game.references:SideKey",
        "CityName": "game.references:CityName",
        "TypeCode": "game.references:TypeCode",
        "Name": "game.references:Name",
        "K": "game.map.links:K",
        "V": "game.map.links:V",
    },
    "game.map.grid": {"Hex": "game.map.links:Place"},
    "game.matrix": {"Face": "DieRoll"},
    "game.news": {"Told": "News"},
    "game.questions": {"Options": "TurnSettings"},
    "mail.files": {"Sheet": "SheetFile"},
    "mail.incoming": {"Sheet": "mail.files:SheetFile"},
    "mail.parts": {"Part": "MimePart", "characters": "mail.charsets:characters"},
    "mail.smtp": {"Outcome": "SendStatus"},
    "orders.blunders": {"Blunder": "orders.blunders.forecast:Blunder"},
    "reading.scenarios": {
        "MOST_BYTES": "reading.scenario_parts.layers:MOST_BYTES",
        "KEYS": "reading.scenario_parts.layers:KEYS",
    },
    "reports.battle": {"Account": "BattleStory"},
    "reports.picture.legend": {"Entry": "LegendEntry"},
    "reports.picture.scene": {"Going": "ArrowKind", "Clash": "ClashKind"},
    "reports.picture.symbols": {"Pace": "Gait"},
    "reports.receipt": {"Item": "ReceiptLine"},
    "turn.field": {"Pause": "Unanswered"},
    "turn.sighting": {"Seen": "Sightings"},
    "umpire.audit.verifying": {"Read": "umpire.retired:Read"},
    "umpire.delivery.mailing": {"Draft": "reports.mail.message:Email", "to_side": "to_seat"},
    "umpire.delivery.report_mail": {"report_draft": "report_email", "welcome_draft": "welcome_email"},
    "umpire.delivery.sending": {"fetch": "umpire.intake.fetching:fetch"},
    "cli.judge": {"amend": "cli.amend:amend"},
    "umpire.desk.amending": {
        "in_words": "reports.mail.desk:amendment_in_words",
        "place_of": "umpire.desk.changes:place_of",
        "unit_change": "umpire.desk.changes:unit_change",
        "owner_change": "umpire.desk.changes:owner_change",
        "marker_change": "umpire.desk.changes:marker_change",
    },
    "umpire.desk.roster": {"replace_player": "umpire.desk.replacing:replace_player"},
    "umpire.intake.replies": {"Outcome": "Disposition", "Visit": "PlayerMail"},
    "umpire.intake.request_words": {"Asking": "Requests", "asking_in": "requests_in"},
    "umpire.intake.sheets": {
        "public_sheet": "umpire.audit.public_sheets:public_sheet",
        "now_stands": "umpire.retired:now_stands",
    },
    "umpire.turns.deadlines": {
        "PAUSED": "umpire.retired:PAUSED",
        "extend": "umpire.desk.timekeeping:extend",
        "pause": "umpire.desk.timekeeping:pause",
        "resume": "umpire.desk.timekeeping:resume",
    },
    "umpire.turns.pausing": {
        "choices_of": "umpire.retired:choices_of",
        "answer": "umpire.intake.answers:answer",
        "take_answers": "umpire.intake.answers:take_answers",
    },
    "umpire.turns.running": {
        "Attempt": "umpire.retired:Attempt",
        "with_aside": "umpire.retired:with_aside",
        "work_out": "umpire.retired:work_out",
        "record_of": "umpire.retired:record_of",
    },
    "umpire.turns.status": {"Asked": "OpenQuestion"},
    "umpire.turns.tabletop": {"brief_side": "brief_seat"},
}
"""By today's module, the names that it had. Each is now another of its own, or `MODULE:NAME`."""


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        inner = name.removeprefix(_PACKAGE) if name.startswith(_PACKAGE) else ""
        if inner in MODULES:
            return ModuleSpec(name, _Alias(name, MODULES[inner]))
        if inner in NAMES and (spec := PathFinder.find_spec(name, path)) and type(spec.loader) is SourceFileLoader:
            spec.loader = _WithOldNames(name, spec.loader.path)
            return spec
        return None


class _Alias(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(_PACKAGE + self.path)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        names = NAMES[self.name.removeprefix(_PACKAGE)]

        def old_name(name: str) -> object:
            if name not in names:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            home, _, new = names[name].rpartition(":")
            return getattr(import_module(_PACKAGE + home) if home else module, new)

        vars(module)["__getattr__"] = old_name
        super().exec_module(module)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
