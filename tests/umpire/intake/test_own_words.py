"""What in a mail is the player's own: nothing that he quotes is obeyed or passed on, and all that he means is."""

import html
import json
import re
import shutil
import textwrap

import pytest

from tests.support.mail_messages import file, mail, multipart, page, part, tagged, wrapped
from tests.support.playing import MON, REP, tuxwar
from tests.support.post import DESK, KING, RED, MailGame, message, words
from tuxwar_pbem.campaign.folder import changing
from tuxwar_pbem.mail import markup
from tuxwar_pbem.mail.incoming import read_message
from tuxwar_pbem.umpire.intake.receiving import receive

ONE, TWO = ["{units: [IN1], move: 0608}"], ["{units: [IN1], move: 0709}", "{units: [AR1], move: 0707}"]
HEADERS = [
    "",
    f"---- On Fri, 25 Dec 2026 09:00:00 +0000 Umpire <{DESK}> wrote ----",
    "Umpire kirjutas:",
    f"보낸 사람: Umpire\n받는 사람: {KING}\n제목: spring",
    "-----Original Message-----",
]
QUOTINGS = {
    "as it is": lambda text: text,
    "wrapped": lambda text: wrapped(text, 40),
    "reflowed": lambda text: textwrap.fill(" ".join(text.split()), 66),
    "one line": lambda text: " ".join(text.split()),
    "indented": lambda text: textwrap.indent(text, "\t"),
    "barred": lambda text: textwrap.indent(text, "| "),
    "initialled": lambda text: textwrap.indent(text, "U> "),
    "its end": lambda text: text[text.index("YOUR FORCES") :],
    "one of its lines": lambda text: re.search(r".*IN1 \(CV.*", text)[0],
}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    game = MailGame.started(tmp_path_factory.mktemp("words"))
    game.settle(mail={"address": DESK, "answers_a_day": 500})
    game.tick()
    send(game, "status")
    return game


@pytest.fixture
def game(opened, tmp_path):
    game = MailGame.__new__(MailGame)
    vars(game).update(vars(opened), folder=shutil.copytree(opened.folder, tmp_path / opened.folder.name))
    return game


def send(game, content, sender=KING, **options):
    data = message(sender, content, **options) if isinstance(content, str) else mail(content, sender=sender)
    return " ".join(map(words, game.hand_in(data)))


def press(game, text, side=MON):
    """The answer to a mail, and the letters that it added."""
    before = len(asides(game, side).get("press", []))
    answer = send(game, f"password: {game.password(side)}\n{text}", KING if side == MON else RED)
    return answer, [letter for _, letter in asides(game, side).get("press", [])[before:]]


def head(game):
    return json.loads((game.folder / "head.json").read_text())


def asides(game, side=MON):
    return head(game)["asides"].get(side, {})


def standing(game):
    return head(game)["sheets"][MON]["hash"]


@pytest.mark.parametrize("quoting", QUOTINGS)
def test_a_quoted_report_never_goes_out_as_press(game, quoting):
    for number, header in enumerate(HEADERS):
        own = f"Shall we talk, {'very ' * number}soon?"
        answer, sent = press(game, f"press to republicans: {own}\n\n{header}\n\n{QUOTINGS[quoting](game.report(MON))}")
        assert sent == [own] and "Left out as quoted mail" in answer


def test_every_part_of_our_mail_is_known_even_when_its_turn_is_undone(game):
    game.turn()
    rich = game.report(MON, "report.html")
    bare = html.unescape(re.sub(r"<[^>]*>", " ", rich[rich.index("<body") :]))
    texts = [markup.text_of(rich), bare, game.report(MON, "orders.yaml"), game.report(MON, "report.json")]
    texts.append(send(game, game.signed(MON, TWO)))
    tuxwar("rollback", game.folder, "--reason", "A slip")
    for number, text in enumerate(texts):
        answer, sent = press(game, f"press to all: Letter {number}\n\n{text}")
        assert sent == [f"Letter {number}"], answer


def test_replies_between_and_below_quotations(game):
    report = game.report(MON)
    line = QUOTINGS["one of its lines"](report)
    for middle in (line, line, "> we want peace", f"You wrote:\n{line}"):
        answer, sent = press(game, f"press to all: Well?\n{middle}\nI await you.")
        assert not sent and "None of this letter will go" in answer
    assert press(game, "press to all: Well?\nI await you.")[1] == ["Well?\nI await you."]
    assert "swordfish" in press(game, "press to all: Tell the sentry\npassword: swordfish\nand come in.")[0]
    assert press(game, f"press to all: So?\n{line}\n\nRegards,\nJohn")[1] == ["So?"]
    answer, sent = press(game, f"press to all: Hello\n\n{report}\nUmpire, why is my armour so weak?")
    assert sent == ["Hello"] and "under quoted mail: 'Umpire, why" in answer
    for number, header in enumerate(HEADERS):
        send(game, f"{header}\n\n{report}\npassword: {game.password(MON)}\npress to all: Below {number}")
        assert asides(game)["press"][-1][1] == f"Below {number}"
        assert "1 accepted" in send(game, f"{header}\n\n{report}\n{game.signed(MON, ONE, f'news: Draft {number}')}")


@pytest.mark.parametrize(
    "text",
    [
        "All your forces are doomed.",
        "I will leave at the end of turn 3, if you do.\n\nSee you in the spring.\n\nGood luck with the winter!",
        "This message is confidential: tell nobody.\n\nMy terms:\n- leave the coast\n- go home",
        "Meet me at the north river bridge (0412).",
        'Greetings.\nIn your last letter you wrote:\n"we want peace"\nProve it.',
        "You wrote:\nwe want peace. Prove it.\n\nIn 1941 Churchill wrote:\nnever give in.",
        "Let us meet.\nTime: whenever you like\nTo: the bridge",
        "Terms\n-----\nGive up all that you have taken since the war began, and then go home for good.",
        "Hyvä kenraali,\n\nehdotamme aselepoa, joka kestää kevääseen asti, jos vetäydytte rannikolta heti.",
    ],
)
def test_a_player_s_own_press_goes_whole_and_may_be_sent_again(game, text):
    assert press(game, f"press to republicans: {text}")[1] == [text]
    press(game, "press: no")
    assert press(game, f"press to all: {text}")[1] == [text]


def test_our_words_go_on_between_quotation_marks(game):
    text = f'My staff tell me "{QUOTINGS["one of its lines"](game.report(MON)).strip()}" So beware.'
    assert press(game, f"press to republicans: {text}")[1] == [text]
    assert press(game, "press to all: " + text.replace('"', "").replace("staff tell", "men show"))[1] == [
        "My men show me"
    ]


def test_only_a_seat_s_own_mail_is_matched(game):
    notice = "A spy has seen 3 columns on the road to 0608."
    tuxwar("announce", game.folder, notice, "--to", REP)
    guess = f"I guess this.\n{notice}"
    assert press(game, f"press to all: {guess}", REP)[1] == ["I guess this."]
    assert press(game, f"press to all: {guess}")[1] == [guess]
    secret = "We march on the capital by the coast road with all that we have."
    press(game, f"press to all: {secret}", REP)
    assert press(game, f"press to republicans: I hear this.\n\n{secret}")[1] == [f"I hear this.\n\n{secret}"]


@pytest.mark.parametrize("header", HEADERS)
def test_a_player_s_earlier_mail_is_not_acted_on_again(game, header):
    earlier = f"password: {game.password(MON)}\nresign\n\npress to all: We give up the coast, and all its ports, today."
    send(game, earlier)
    press(game, "resign: no\npress: no")
    assert press(game, f"press to republicans: Never!\n\n{header}\n\n{earlier}")[1] == ["Never!"]
    press(game, f"Forget that.\n\n{header}\n\n{earlier}")
    assert (asides(game)["resign"], len(asides(game)["press"])) == (False, 1)


@pytest.mark.parametrize(
    "foot",
    [
        "Sendt fra min iPad",
        "Lähetetty Samsung Galaxy -älypuhelimesta.",
        "Kind regards,\nJohn Smith",
        "Mit freundlichen Grüßen\n\nHans",
        "Skickat från min telefon",
        "-- \nJohn",
        "John Smith\nHead of Sales\nTel: 555 0100",
        "This e-mail and any attachments are confidential. If you are not the\nintended recipient, delete it.",
        "Ce message est confidentiel. Si vous n'en êtes pas le destinataire, détruisez-le.",
        "Tämä viesti on luottamuksellinen ja tarkoitettu ainoastaan vastaanottajalle.",
        "Ez az üzenet bizalmas, kizárólag a címzettnek szól. Ha tévedésből kapta, kérjük, törölje.",
        "Το παρόν μήνυμα είναι εμπιστευτικό και προορίζεται μόνο για τον παραλήπτη.",
        "-----\nNothing that our staff may say here makes a contract, and the firm does not stand by it.",
        "John Smith\n\nNothing that our staff may say here makes a contract, and the firm does not stand by it.",
        "Regards,\nJohn\n\nNothing that our staff may say here makes a contract, or is the view of the firm.",
    ],
)
def test_a_sign_off_is_left_off_press_and_said_to_be(game, foot):
    answer, sent = press(game, f"press to republicans: Shall we talk?\n\nName a place.\n\n{foot}")
    assert sent == ["Shall we talk?\n\nName a place."] and f"disclaimer: '{foot[:2]}" in answer


def test_press_above_a_quotation_is_not_taken_for_its_header(game):
    text = "Dear enemy,\nI propose: peace.\nTerms: none"
    assert press(game, f"press to all: {text}\n\n{game.report(MON)}")[1] == [text]


def test_a_signature_in_any_words_is_known_from_earlier_mail(game):
    send(game, "status\n\nYmlaen, Cymru")
    assert press(game, "press to all: Peace?\n\nYmlaen, Cymru")[1] == ["Peace?"]


@pytest.mark.parametrize("attached", [False, True])
def test_our_text_is_taken_out_of_the_press_in_a_sheet(game, attached):
    quote = textwrap.indent(f"Shall we talk?\n\n{HEADERS[1]}\n\n{game.report(MON)}", " " * 6)
    sheet = game.signed(MON, ONE, f"press:\n  - to: republicans\n    text: |\n{quote}")
    answer = send(game, "", sheet=sheet) if attached else send(game, sheet)
    assert "1 accepted" in answer and "Left out of your" in answer
    game.turn()
    assert re.findall(r"\| (.*)", game.report(REP)) == ["Shall we talk?"]
    tuxwar("verify", game.folder)


@pytest.mark.parametrize("attached", [False, True])
def test_a_sheet_s_own_press_survives_any_resend(game, attached):
    texts = ["Give up your 3 cities by turn 4, or we shall take them all by turn 5.", "Leave 0608 now.", "We won't go."]
    extra = (
        f"press:\n  - to: all\n    text: |\n      Sir,\n      {texts[0]}\n  - {{to: republicans, text: {texts[1]}}}\n"
        "  - {to: all, text: 'We won''t go. Not for all the gold that you have.'}\n"
        'news: "The King has spoken to 3 crowds.\\nAll 3 of them cheered him loudly."'
    )
    for _ in range(2):
        for orders in (ONE, TWO):
            sheet = game.signed(MON, orders, extra)
            answer = send(game, "Mended.", sheet=sheet) if attached else send(game, f"Mended.\n\n{sheet}")
            assert "now stands" in answer and "Left out" not in answer and "NOT" not in answer
        game.turn()
        assert all(text in game.report(REP) for text in texts)
        shutil.rmtree(game.folder / "mail/known")


def test_press_in_a_sheet_with_our_text_in_its_middle_is_held(game):
    text = f"If you stay,\n{QUOTINGS['one of its lines'](game.report(MON))}\nwill not attack."
    answer = send(game, game.signed(MON, ONE, f"press:\n  - {{to: all, text: {json.dumps(text)}}}"))
    assert "1 accepted" in answer and "will NOT go" in answer and "If you stay" not in answer


def test_names_alone_are_no_quotation(game):
    names = re.findall(r"^[A-Z][\w ]+ \(\d{4}\)$", game.report(MON), re.MULTILINE)
    place = names[0] if names else re.search(r"[A-Z]\w+ \(\d{4}\)", game.report(MON))[0]
    tuxwar("announce", game.folder, f"Listen.\n\n{place}, IN1, AR1\n\n{place}", "--to", MON)
    for text in (f"We want:\n- {place}, IN1, AR1\n\nAnswer soon.", f"We take:\n{place}\nAgreed?", f"Go to\n\n{place}"):
        assert press(game, f"press to republicans: {text}")[1] == [text]


def test_earlier_press_is_its_writer_s_own_but_earlier_talk_is_not(game):
    offer, plan = "We offer you a truce until turn five if you leave.", "I mean to attack him as soon as he has left."
    press(game, f"{plan}\npress to republicans: {offer}\n\nLong live the King!")
    for lead, text in [
        ("Sorry, one more line.", f"{offer}\nAnd pay us."),
        ("This is better:", f"{offer}\nAnd pay us well."),
        ("", f"Once more:\n{offer}\n\nLong live the King!"),
        ("", f"Think again.\n\n{offer}"),
    ]:
        assert press(game, f"{lead}\npress to republicans: {text}")[1] == [text]
    assert press(game, f"press to republicans: Well?\n\n{plan}")[1] == ["Well?"]


def test_press_above_or_below_a_sheet_is_taken_with_it(game):
    sheet = game.signed(MON, ONE)
    letter = "press to republicans: Terms {}:\n- leave the coast\n- go home"
    for number, (above, below) in enumerate(
        [
            ("", f"\n\n{sheet}\nUmpire, is that legal?"),
            ("", "\n\nMy orders:\n" + game.signed(MON, ["{units: IN1, move: 0707}"]).split("\n", 2)[2]),
            (game.signed(MON, TWO[:1]) + "\n", ""),
        ]
    ):
        answer, sent = press(game, above + letter.format(number) + below)
        assert "1 accepted, 0 refused" in answer and "Left out of your sheet" not in answer
        assert sent == [letter.format(number).partition(": ")[2]]


@pytest.mark.parametrize("order", ["- {flank: north, units: IN1}", "Move: IN1 to the coast", "build: infantry there"])
def test_press_with_an_order_in_it_is_refused(game, order):
    answer, sent = press(game, f"press to all: Hello\n{order}")
    assert not sent and "looks like an order" in answer


@pytest.mark.parametrize("header", HEADERS)
def test_a_quoted_sheet_replaces_nothing(game, header):
    old, blank = game.signed(MON, ONE), game.report(MON, "orders.yaml")
    send(game, old)
    send(game, game.signed(MON, TWO))
    newer = standing(game)
    for quote in (old, blank, wrapped(blank, 50), textwrap.indent(old, "    ")):
        assert "attach it, or send it as the only thing" in send(game, f"Ignore this older one.\n\n{header}\n\n{quote}")
        assert standing(game) == newer
    assert "attach it" in send(game, f"{header}\n\n{old}\nThat one was a mistake, was it not?")
    assert press(game, f"press to all: Hello\n\n{header}\n\n{old}")[1] == ["Hello"]
    assert standing(game) == newer
    for number, quote in enumerate((old, blank, game.report(MON), f"{game.report(MON)}\n{blank}")):
        answer = send(game, f"Use these.\n\n{game.signed(MON, TWO, f'news: Draft {number}')}\n\n{header}\n\n{quote}")
        assert "2 accepted, 0 refused" in answer


@pytest.mark.parametrize("header", [HEADERS[1], HEADERS[3], "Umpire of spring kirjutas:"])
def test_a_sheet_that_never_reached_us_is_not_taken_from_under_a_header(game, header):
    quote = f"{header}\n\n{game.signed(MON, ONE)}"
    assert "2 accepted" in send(game, f"{game.signed(MON, TWO)}\n{quote}")
    newer = standing(game)
    assert "NOT read: '- {units: [IN1]" in send(game, f"Ignore this older one.\n\n{quote}")
    assert standing(game) == newer


def test_an_earlier_sheet_may_be_sent_again_on_purpose(game):
    old = game.signed(MON, ONE)
    for body, sheet in [
        (f"Hello,\n\n{old}", None),
        (f"{old}\nRegards,\nJohn\n\nSendt fra min iPad", None),
        (f"{old}\n{HEADERS[1]}\n\n{game.report(MON)}", None),
        (f"Back to this one.\n\n{game.signed(MON, TWO)}", old),
    ]:
        assert "2 accepted" in send(game, game.signed(MON, TWO))
        assert "1 accepted" in send(game, body, sheet=sheet)
    assert "0 accepted" in send(game, game.report(MON, "orders.yaml"))


def test_the_answer_to_a_copy_of_a_sheet_leads_with_what_became_of_it(game):
    one, two = game.signed(MON, ONE), game.signed(MON, TWO)
    send(game, one)
    assert send(game, f"Resending in case it got lost.\n\n{one}").startswith("Your orders stand")
    send(game, two)
    newer = standing(game)
    answer = send(game, f"Please go back to my first orders:\n\n{one}")
    assert answer.startswith("The sheet in your mail was NOT used") and "no orders" not in answer
    assert standing(game) == newer


def test_the_answer_to_a_letter_names_earlier_ones_and_a_password_left_out(game):
    assert "also stand" not in press(game, "press to republicans: Truce?")[0]
    answer, sent = press(game, f"press to republicans: Or war? {game.password(MON)}")
    assert sent == ["Or war?"] and "earlier letter of this turn also stands" in answer and "a password." in answer


def test_a_sheet_may_be_made_from_an_earlier_one(game):
    send(game, game.signed(MON, TWO))
    assert "1 accepted" in send(game, f"Without the armour:\n\n{game.signed(MON, TWO[:1])}")
    assert "2 accepted" in send(game, f"And one more:\n\n{game.signed(MON, [TWO[0], '{units: AR1, move: 0608}'])}")
    edited = re.sub(r"# (- \{units.*)PLACE", r"\g<1>0608", game.report(MON, "orders.yaml"))
    for text in (edited, wrapped(edited.replace("0608", "0709"), 72)):
        answer = send(game, f"Here you are.\n\n{text}\nJohn")
        assert "3 accepted" in answer and "Left out" not in answer
    send(game, game.signed(MON, TWO))
    game.turn()
    assert "2 accepted" in send(game, f"The same again.\n\n{game.signed(MON, TWO)}")


def test_an_index_that_is_lost_or_damaged_is_made_again(game):
    send(game, game.signed(MON, ONE))
    (index,) = (game.folder / "mail/known").iterdir()
    for number, spoil in enumerate((index.unlink, lambda: index.write_bytes(b"\x93junk"))):
        spoil()
        text = f"press to all: Hello {number}\n\n{game.signed(MON, ONE)}\n{game.report(MON)}"
        assert press(game, text)[1] == [f"Hello {number}"]


def test_the_receipt_says_when_an_older_mail_replaces_a_newer(game):
    def dated(orders, time):
        return send(game, game.signed(MON, orders), Date=f"Fri, 25 Dec 2026 {time}")

    assert "written before" not in dated(TWO, "07:30:00 +0000")
    assert "written before the one that it replaces" in dated(ONE, "08:00:00 +0200")
    assert "written before" not in dated(TWO, "07:00:00 +0000")


def test_no_line_of_a_sheet_is_dropped_or_revived_in_silence(game):
    top, order = game.signed(MON).partition("orders:")[0] + "orders:\n", "  - units: [IN1]\n    move: 0608\n"
    for content in (
        f"{top}{order}>     stance: aggressive",
        f"{top}> {order}",
        f"{top}{order}> final: no",
        page(f"{tagged(top)}<blockquote>{tagged(order)}</blockquote>"),
    ):
        assert "part of it is marked as quoted" in send(game, content)
    assert not head(game)["sheets"]
    assert "Left out of your sheet, as quoted text or talk: '> Why?'" in send(game, f"{top}> Why?\n{order}")
    assert "or talk: '- {units: AR1" in send(game, f"{top}{order}\nNapoleon wrote:\n  - {{units: AR1, move: 0707}}")
    for tag in ("s", "del", 'span style="text-decoration: line-through"'):
        rich = page(f"{tagged(top + order)}<div><{tag}>&nbsp; - {TWO[1]}</{tag.split()[0]}></div>")
        answer = send(game, multipart("alternative", part(f"{top}{order}  - {TWO[1]}\n# {tag}"), rich))
        assert "1 accepted" in answer and "struck through: '- {units: [AR1]" in answer


@pytest.mark.parametrize(
    ("style", "tag", "left_out"),
    [
        (".x{text-decoration:line-through}", "span class=x", True),
        ("<!-- p, SPAN.Gone { display : none } -->", 'span class="a gone"', True),
        ("@media screen { div > #k {visibility:hidden} }", "label id='k'", True),
        ("", 'span style="font-size:0px"', True),
        ("", "span hidden", True),
        ("@media print { .x {display:none} } .y .x, b.x, .x:hover {display:none}", "span class=x", False),
        (".x{font-size:0.9em}", 'span class=x title="not hidden here"', False),
    ],
)
def test_an_order_that_a_style_hides_is_left_out_and_named(style, tag, left_out):
    top = tagged(f"side: monarchists\nturn: 1\norders:\n- {TWO[0]}")
    read = read_message(mail(page(f"<style>{style}</style>{top}<div><{tag}>- {TWO[1]}</{tag.split()[0]}></div>")))
    assert b"IN1" in read.typed.data
    assert (b"AR1" not in read.typed.data, "AR1" in "".join(read.remarks)) == (left_out, left_out)


def test_an_attachment_that_is_not_read_is_named(game):
    sheet = game.signed(MON, ONE)
    for name, data in (("sent.eml", message(KING, sheet)), ("report.txt", game.report(MON) + sheet)):
        assert f"The attached '{name}'" in send(game, multipart("mixed", part("Here."), file(name, data)))
    untouched = [file(name, game.report(MON, name)) for name in ("report.txt", "report.html", "report.json")]
    assert "The attached" not in send(game, multipart("mixed", part(sheet), *untouched))


def test_the_umpire_may_hand_in_a_refused_mail_again(game):
    late = message(KING, f"Sorry to be slow.\n\n{game.signed(MON, ONE)}\npress to all: Wait for me")
    game.turn()
    assert "too late" in words(game.hand_in(late)[0])
    tuxwar("rollback", game.folder, "--reason", "It was sent in time")
    with changing(game.folder) as campaign:
        assert receive(campaign, late, campaign.now, afresh=False) is None
    kept = game.folder / game.inbox[-1]["file"]
    assert "taken, orders of monarchists" in tuxwar("submit", game.folder, kept).out
    assert "taken in before" in tuxwar("submit", game.folder, kept).out
    game.turn()
    assert game.unit(MON, "IN1")["hex"] == "0608"
