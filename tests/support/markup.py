"""What the tests of pages share: a page taken apart, and a scenario whose every name looks like markup."""

from html.parser import HTMLParser

from tests.support.playing import CASES, FIRST_EDITION, MON, REP, CliGame, load, tuxwar

PRESS = "</p><script>alert(1)</script> {{ 7*7 }} {% raw %} &amp; <!-- " + "W" * 200


def awkward(word):
    return f'{word} <u x="{{{{ 7*7 }}}}">&lt;`a`{{% if %}}'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.pieces, self.last = [], [], None
        self.feed(html if isinstance(html, str) else html.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.last = tag

    def handle_data(self, data):
        if self.last not in ("style", "script"):
            self.pieces.append(data)

    @property
    def words(self):
        return squeezed("".join(self.pieces))

    def all(self, name):
        return [attrs for tag, attrs in self.tags if tag == name]


def squeezed(text):
    return " ".join(text.split())


def demo_folder(tmp_path_factory):
    """The demo, played once for all the tests that only read it."""
    folder = tmp_path_factory.getbasetemp() / "pages-demo"
    if not folder.exists():
        tuxwar("demo", folder)
    return folder


def awkward_game(parent):
    """A battle in a city, and some press, in a game where each name is `awkward`."""
    board = load((CASES / "ground.yaml").read_text())["map"]
    board["cities"][awkward("City")] = {"hex": "0808", "pp": 9}
    units = load((FIRST_EDITION / "standard-rules.yaml").read_text())["units"]
    units["IN"]["name"] = awkward("Foot")
    game = CliGame.on_ground(
        parent,
        {MON: {"0708": ["IN-4"]}, REP: {"0808": ["IN-4"]}},
        title=awkward("Title"),
        story=awkward("Story"),
        map=board,
        sides={side: {"name": awkward(name), "mix": {"IN": 9}} for side, name in ((MON, "Kings"), (REP, "Rebels"))},
        units=units,
    )
    game.submit(REP, extra=f"press:\n  - {{to: all, text: '{PRESS}'}}\n")
    game.turn(monarchists=["{units: [IN1], move: '0808', stance: aggressive}"])
    return game


LETTER = "سلام، Nysa لنا وليست لكم!"
NOTICE = "IN4 הפסקה מחר בערב, Nysa סגורה!"


def eastern_game(parent, **keys):
    """A battle in a city, a letter and a notice, all written from right to left."""
    board = load((CASES / "ground.yaml").read_text())["map"]
    board["cities"]["חיפה"] = {"hex": "0808", "pp": 9}
    sides = {side: {"name": name, "mix": {"IN": 9}} for side, name in ((MON, "المملكة"), (REP, "الثوار"))}
    deploy = {MON: {"0708": ["IN-4"]}, REP: {"0808": ["IN-4"]}}
    game = CliGame.on_ground(parent, deploy, title="حرب الخليج", map=board, sides=sides, **keys)
    tuxwar("announce", game.folder, NOTICE)
    game.submit(REP, extra=f"press:\n  - {{to: all, text: '{LETTER}'}}\n")
    game.turn(monarchists=["{units: [IN1], move: '0808', stance: aggressive}"])
    return game
