"""Right-to-left writing in pages and plain text. test_browser.py has what a browser makes of it."""

import pytest

from tests.support.markup import LETTER, eastern_game
from tests.support.playing import MON
from tuxwar_pbem.game.words import printable
from tuxwar_pbem.reports.render.direction import directed_page, directed_text


def bracketed(page):
    return directed_page(page).replace('<span dir="rtl">', "[").replace("</span>", "]")


@pytest.mark.parametrize(
    "expected",
    [
        "[חיפה] (0808), 4 pp.",
        "You own [תל אביב], [עכו] and [القاهرة].",
        "[עכו] (0808), [חיפה] (0909)",
        "[חיפה] 4 pp, and [מחנה 7] (0101)",
        "[حرب الخليج] · [الربيع] · turn 2",
        "It is [עכו (העתיקה)] (held by [הצפון]), [חיפה] or none.",
        "Press: &#39;[שלום, חבר IN4 שלי!]&#39; was sent.",
        "[אל תתקוף את Nysa מחר, בבקשה!]",
        "It says: [אל תתקוף את העיר מחר, בבקשה]",
        "The [הצפון] won (the [הצפון] 5+2, you 1+5).",
        "Theirs are [חיפה] 9, [עכו] 2, Turek 2.",
        "[הצפון]:",
        "[ג&#39;נין] fell.",
    ],
)
def test_names_are_set_apart_and_prose_is_kept_whole(expected):
    assert bracketed("<p>" + expected.replace("[", "").replace("]", "") + "</p>") == f"<p>{expected}</p>"


def test_a_letter_goes_by_most_of_its_words_and_line_by_line():
    page = directed_page('<p dir="auto">Nysa היא שלנו, לא שלכם!<br>\nGo home.</p><p dir="auto">עכו is ours now.</p>')
    assert page == (
        '<p dir="rtl">Nysa היא שלנו, לא שלכם!<br>\n<span dir="ltr">Go home.</span></p>'
        '<p dir="ltr"><span dir="rtl">עכו</span> is ours now.</p>'
    )


def test_only_text_is_touched():
    page = '<style>a::after { content: "א" }</style><script>a < "א"</script><img alt="א"><!-- <b>א -->'
    assert directed_page(page) == page
    assert directed_page("<title>עכו: 3</title>") == "<title>\u200eעכו\u200e: 3</title>"


def test_plain_text_has_marks_only_where_it_needs_them():
    assert directed_text("Plain\n  | שלום Nysa שלנו!\n- עכו (0808), 4 pp") == (
        "Plain\n  | \u202b\u200fשלום Nysa שלנו!\u200f\u202c\n- \u200eעכו\u200e (0808), 4 pp"
    )


def test_a_mail_programs_own_marks_are_dropped_and_an_override_is_shown():
    assert printable("\u202bשלום\u202c \u2067א\u2069 \u202eb") == "שלום א \ufffdb"


def test_a_text_report_has_marks_and_a_sheet_has_none(tmp_path):
    game = eastern_game(tmp_path)
    assert f"  | \u202b\u200f{LETTER}\u200f\u202c\n" in game.report(MON) and "חיפה\u200e (0808)" in game.report(MON)
    assert "\u200e" not in game.report(MON, "orders.yaml")


def test_a_briefing_sets_names_apart(tmp_path):
    (file,) = eastern_game(tmp_path, battles="tabletop").folder.glob(f"turns/*/battles/*/briefing-{MON}.html")
    assert 'The battle at <span dir="rtl">חיפה</span> (0808)' in file.read_text(encoding="utf-8")
