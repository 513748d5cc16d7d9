"""umpire/ holds the truth, so what players are told is worded in reports/, which cannot reach it."""

import ast
import re

import pytest

from tests.support.playing import ROOT

UMPIRE = ROOT / "tuxwar_pbem" / "umpire"
SENTENCE = re.compile(r"\b[A-Z][a-z]* \S+ .*[.:?!]\s*$|\b[Yy]our?\b", re.DOTALL)
TO_PLAYERS = {"notify", "Email", "ShortMail", "add_notice", "send_report", "reply", "mail.say", "self.say", "refuse"}
TO_THE_UMPIRE = {"Refused", "TryLater", "Rejected", "Damaged", "Differs", "tell_umpire", "raise_trouble", "say"}
UMPIRE_S_OWN = {
    *("audit/evidence.py", "audit/verifying.py", "audit/differences.py", "audit/forgeries.py"),
    *("delivery/alarm.py", "delivery/doctor.py", "delivery/sending.py", "turns/tick.py", "turns/clock_jumps.py"),
    *("setup/plain_deadlines.py", "setup/providers.py", "setup/saving.py", "setup/schedulers.py"),
    *(
        "map_picture.py",
        "delivery/round_trip.py",
        "turns/mail_delays.py",
        "intake/fetching.py",
        "intake/misdirected.py",
    ),
    *("delivery/thinning.py", "publishing/site.py", "publishing/history.py"),
    *("explain", "roll_back", "fetch", "_bounced", "Untimely", "count_misses", "rehearse"),
    *("desk/changes.py", "_sound", "_forward", "_to_desk", "_as_umpires_form", "in_brief"),
    *("stand_in_lines", "brief_umpire", "watch", "filed_sheet", "_advice", "fail_bounced_letter"),
}
"""The files, functions and classes that word things for the umpire or a finished game's site, by no call of his."""


def text_of(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "X" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def for_players(node, *, excused=False):
    """Words that are handed to a player's mail, and sentences that are not known to be the umpire's."""
    if isinstance(node, ast.Expr) and text_of(node.value):
        return
    if (text := text_of(node)) is not None:
        yield from [text] * bool(not excused and SENTENCE.search(text))
        return
    if isinstance(node, ast.Call):
        names = {called := ast.unparse(node.func), called.rpartition(".")[2]}
        # The first thing that `refuse` takes is the reason for the umpire's list.
        given = [*node.args["refuse" in names :], *(keyword.value for keyword in node.keywords)]
        if names & TO_PLAYERS and not (given and text_of(given[0]) in ("alert", "test")):
            yield from (text for text in map(text_of, given) if text and " " in text)
        else:
            excused |= bool(names & TO_THE_UMPIRE)
    excused |= getattr(node, "name", None) in UMPIRE_S_OWN
    for child in ast.iter_child_nodes(node):
        yield from for_players(child, excused=excused)


def test_no_sentence_for_players_is_written_in_umpire():
    files = {file.relative_to(UMPIRE).as_posix(): ast.parse(file.read_bytes()) for file in UMPIRE.rglob("*.py")}
    found = {name: list(for_players(tree, excused=name in UMPIRE_S_OWN)) for name, tree in files.items()}
    assert {name: texts for name, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    "source",
    [
        'text = f"Turn {turn} is not open yet."',
        'mailing.notify(campaign, "A draw", text)',
        'mail.refuse("it came late", "too late")',
        'def roll_back(): head.add_notice(seat, f"rolled back to {turn}")',
    ],
)
def test_a_sentence_that_is_put_back_is_found(source):
    assert list(for_players(ast.parse(source)))
