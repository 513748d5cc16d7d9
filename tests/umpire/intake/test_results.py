"""Players report a battle on the form of their briefing, from all sorts of mail program."""

import html
import json
import re
import shutil
import textwrap
from email.message import EmailMessage

import pytest

from tests.support.playing import MON, REP, tuxwar
from tests.support.post import BOSS, DESK, KING, RED, MailGame, message, words

STORY = "My tanks went round the wood at dusk.\n\nHis line broke, and it was no\ndraw"


def text_of(letter):
    return letter.get_body(("plain",)).get_content().replace("\r\n", "\n")


def form_in(letter):
    return re.search(r"^Battle: .*?End of form", text_of(letter), re.DOTALL | re.MULTILINE)[0]


def filled(text, held, enemy="", story="", **blocks):
    for unit, cv in blocks.items():
        text = re.sub(rf"(?m)^{unit}: \d+", f"{unit}: {cv}", text)
    text = text.replace("Held:", f"Held: {held}").replace("Enemy lost:", f"Enemy lost: {enemy}")
    return text.replace("Story:", f"Story: {story}")


def quoted(text):
    return "On Sat, 9 Jan 2027 at 18:00, Umpire of spring <umpire@example.org> wrote:\n" + textwrap.indent(
        text, "> ", lambda _: True
    )


@pytest.fixture(scope="module")
def briefed(tmp_path_factory):
    game = MailGame.started(tmp_path_factory.mktemp("briefed"), battles="tabletop")
    game.turn(monarchists=["{units: 0708, move: 0908, stance: aggressive}"])
    return game.folder, {letter["To"]: letter for letter in game.letters() if "to battle" in letter["Subject"]}


@pytest.fixture
def game(briefed, tmp_path):
    game = MailGame(shutil.copytree(briefed[0], tmp_path / "spring"))
    game.briefings = briefed[1]
    return game


def reply(game, sender, body):
    briefing = game.briefings[sender]
    return game.hand_in(message(sender, body, f"Re: {briefing['Subject']}", reply_to=briefing))


def report(game, sender, *args, **blocks):
    briefing = game.briefings[sender]
    return reply(game, sender, f"{filled(form_in(briefing), *args, **blocks)}\n\n{quoted(text_of(briefing))}")


def won(text):
    return filled(text, "Us", 3, STORY, AR1=2)


OUTLOOK = "\n\nFrom: Umpire of spring <umpire@example.org>\nSent: 09 January 2027 18:00\nTo: King\nSubject: Turn 2\n\n"
CLIENTS = {
    "edited in the quotation": lambda text, form: "Here you are.\n\n" + quoted(won(text)),
    "copied with its marks": lambda text, form: textwrap.indent(won(form), "> ") + "\n\n" + quoted(text),
    "edited under Outlook's header": lambda text, form: "See below." + OUTLOOK + won(text),
    "double spaced": lambda text, form: won(form).replace("\n", "\n\n") + OUTLOOK + text,
    "run together": lambda text, form: quoted(textwrap.fill(" ".join(won(text).split()), 50)),
    "answered between the lines": lambda text, form: (
        quoted(text)
        .replace("> Held:\n", "> Held:\nthe Monarchists\n")
        .replace("> AR1: 3\n", "> AR1: 3\n\n2\n\n")
        .replace("> Enemy lost:\n", "> Enemy lost:\n3 CV\n")
        .replace("> Story:\n", f"> Story:\n{STORY}\n")
    ),
    "typed on a phone": lambda text, form: (
        f"Held : we did\nIn1 4\nAr1: 3 -> 2\nEnemy lost:\xa03.\nStory: {STORY}\n\nSent from my iPhone\n\n{quoted(text)}"
    ),
    "with no end, over a bare copy": lambda text, form: won(form).replace("End of form", "") + text,
}


@pytest.mark.parametrize("client", CLIENTS)
def test_a_form_is_read_however_it_comes_and_its_story_has_nothing_of_the_briefing(game, client):
    briefing = game.briefings[KING]
    *_, answer = reply(game, KING, CLIENTS[client](text_of(briefing), form_in(briefing)))
    assert "you held the field. AR1 is down to CV 2. The enemy lost 3 CV." in words(answer)
    assert f"of your mail: {' '.join(STORY.split())} It counts" in words(answer)


def test_a_form_is_read_from_a_mail_that_is_only_html(game):
    made, lines = EmailMessage(), won(text_of(game.briefings[KING])).split("\n")
    made["From"], made["To"], made["Subject"] = KING, DESK, "Re: battle"
    quotation = "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in lines)
    made.set_content(f'<div dir="auto"><br></div><blockquote type="cite">{quotation}</blockquote>', subtype="html")
    assert "AR1 is down to CV 2" in words(game.hand_in(made.as_bytes())[-1])


def test_forms_that_agree_are_entered_and_both_sides_read_the_stories(game):
    assert "AR1" not in text_of(game.briefings[RED]) and game.password(REP) not in text_of(game.briefings[RED])
    nudge, _ = report(game, KING, "us", 3, f"A hard day. Write to {KING}, {game.password(MON)}", AR1=2)
    assert nudge["To"] == RED and form_in(nudge) == form_in(game.briefings[RED]) and "hard day" not in words(nudge)
    assert all("forms agree" in words(letter) for letter in report(game, RED, "them", "", "We ran.", IN1=1))
    game.tick()
    assert (game.unit(MON, "AR1")["cv"], game.unit(REP, "IN1")["cv"]) == (2, 1)
    for side in (MON, REP):
        assert "as told by the Republicans:\n  | We ran." in game.report(side) and "A hard day" in game.report(side)
    assert KING not in game.report(REP) and game.password(MON) not in game.report(REP)
    assert "as the players reported: 1" in tuxwar("verify", game.folder).out
    *_, late = report(game, RED, "us", IN1=4)
    assert "no battle that now waits" in words(late)


def test_forms_that_differ_go_to_the_desk_until_one_is_mended(game):
    report(game, KING, "us", 3, AR1=2)
    letters = report(game, RED, "them", 1, IN1=3)
    assert [letter["To"] for letter in letters] == [BOSS, KING, RED] and "on the losses" in words(letters[1])
    (item,) = tuxwar("desk", game.folder, "--json").json
    assert item["kind"] == "result" and "IN1 4 to 3" in item["text"] and "4 to 3" not in words(letters[1])
    first = filled(form_in(game.briefings[RED]), "them", 1, IN1=3)
    reply(game, RED, f"{filled(form_in(game.briefings[RED]), 'them', 1, IN1=1)}\n\n{quoted(first)}")
    assert game.status["desk"] == [] and game.status["questions"] == []


def test_prose_and_a_dispute_are_settled_by_the_umpires_own_form_and_story(game):
    *_, answer = reply(game, KING, "About the battle: we held: easily.\n\n" + quoted(text_of(game.briefings[KING])))
    assert "gone to the umpire's desk" in words(answer)
    report(game, KING, "us", story="Mine.")
    report(game, RED, "us", IN1=2)
    assert game.status["desk"] == ["result", "result"]
    (form,) = game.folder.glob("turns/*/battles/*/result-reported.yaml")
    mended = form.read_text().replace("held:", "held: nobody") + "story: |\n  Night fell: a draw.\n"
    tuxwar("result", game.folder, game.file(mended, "result.yaml"))
    assert game.status["desk"] == [] and game.unit(REP, "IN1")["cv"] == 2
    assert "as told by the umpire:\n  | Night fell: a draw." in game.report(REP) and "Mine." in game.report(REP)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda form: filled(form, "us", IN1="lost 2"), "IN1 began at CV 4, and cannot end at 'lost 2'"),
        (lambda form: filled(form, "", IN1=2), "not filled in"),
        (lambda form: filled(form, "us").replace("AR1", "AR7"), "Nothing is said of AR1"),
        (lambda form: filled(form, "us").partition("\n")[2], "could not tell that this form is yours"),
    ],
)
def test_a_faulty_form_is_sent_back_with_a_fresh_one(game, change, told):
    (answer,) = game.hand_in(message(KING, change(form_in(game.briefings[KING]))))
    assert told in words(answer) and form_in(answer) == form_in(game.briefings[KING])


def test_a_form_against_a_bot_goes_to_the_desk(game):
    tuxwar("replace", game.folder, REP, "bot")
    assert "the umpire will enter" in words(report(game, KING, "us")[-1]) and game.status["desk"] == ["result"]


def test_a_question_over_a_form_goes_to_the_desk_and_one_in_its_story_does_not(game):
    reply(game, KING, "May I pursue?\n\n" + filled(form_in(game.briefings[KING]), "us", story="Who could stop us?"))
    assert [item["text"] for item in tuxwar("desk", game.folder, "--json").json] == ["May I pursue?"]


def test_a_form_outlasts_a_postponement_but_not_a_change_to_the_battle(game):
    report(game, KING, "us")
    tuxwar("result", game.folder, "--postpone", "all")
    assert "forms agree" in words(report(game, RED, "them", IN1=1)[-1])
    game.turn()
    tuxwar("rollback", game.folder, "--reason", "Again")
    tuxwar("run", game.folder)
    assert game.unit(REP, "IN1")["cv"] == 1
    tuxwar("rollback", game.folder, "--to", 2, "--reason", "And again")
    tuxwar("run", game.folder)
    tuxwar("result", game.folder, "--postpone", "all")
    report(game, KING, "us")
    tuxwar("amend", game.folder, "unit", REP, "IN1", "--cv", 3, "--reason", "Fever")
    afresh = next(letter for letter in game.letters() if letter["To"] == RED and "Battle:" in text_of(letter))
    assert "newer briefing" in words(report(game, RED, "them")[-1])
    assert "when the other forms are in" in words(reply(game, RED, filled(form_in(afresh), "them"))[-1])


@pytest.mark.parametrize(("again", "kept"), [("", True), ("None", False)])
def test_a_form_that_mends_its_figures_keeps_its_story_and_the_story_its_paragraphs(game, again, kept):
    report(game, KING, "us", 3, AR1=2)
    report(game, RED, "them", 1, "We stood.\n\nWe ran.", IN1=3)
    *_, answer = report(game, RED, "them", 1, again, IN1=1)
    game.tick()
    told = [tale["text"] for tale in json.loads(game.report(MON, "report.json"))["post"].get("stories", [])]
    assert (told, "We ran." in words(answer)) == (["We stood.\n\nWe ran."] * kept, kept)


@pytest.mark.parametrize(("prose", "left"), [("I won at 0908.", 1), ("I won.", 1), ("I won at 0706.", 0)])
def test_prose_leaves_the_desk_only_with_the_battle_that_it_is_about(tmp_path, prose, left):
    armies = {MON: {"0708": ["IN-4"], "0707": ["IN-4"]}, REP: {"0908": ["IN-4"], "0706": ["IN-4"]}}
    game = MailGame.on_ground(tmp_path, armies)
    game.settle(players={MON: [KING], REP: [RED]}, umpire=BOSS, mail={"address": DESK}, battles="tabletop")
    game.turn(monarchists=["attack 0908 with 0708", "attack 0706 with 0707"])
    game.briefings = {letter["To"]: letter for letter in game.letters() if "to battle" in letter["Subject"]}
    forwarded, _ = reply(game, KING, f"{prose}\n\n{quoted(text_of(game.briefings[KING]))}")
    assert "tuxwar result" in words(forwarded)
    tuxwar("result", game.folder, "--automatic", "0706")
    assert game.status["desk"] == ["result"] * left
