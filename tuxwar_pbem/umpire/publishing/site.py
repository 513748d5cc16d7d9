"""Which pages a campaign's site has, and filling them in."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.secrets import sha256, without_secrets
from tuxwar_pbem.game.amendments import ForgeLetter
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.logs.picture import umpire_map
from tuxwar_pbem.reports.colours import side_colours
from tuxwar_pbem.reports.mail.items import RULED_ON
from tuxwar_pbem.reports.mail.revisions import as_news
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.report import report_of
from tuxwar_pbem.reports.rulebook import rulebook
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.progress import tracked
from tuxwar_pbem.umpire.publishing.annals import Annal, annal_of, public_charts
from tuxwar_pbem.umpire.publishing.folder import need_apart, write_site
from tuxwar_pbem.umpire.publishing.history import TrueTurn, chapter_of, secret_charts, tolls_of
from tuxwar_pbem.umpire.views import templates_of, view_in

INDEX = "index.html"

_RULED_ON = "The umpire dealt with it; his words are under The truth."
_PICTURE_IN_PAGE = re.compile(r"(data:image/\w+;base64,[\w+/=]*)")

File = tuple[str, bytes]


def publish(campaign: Campaign, out: Path, *, letters: bool = False) -> bool:
    """Write the site, and return whether it is the whole history. `letters` counts only then."""
    need_apart(out, campaign.root)
    site = _Site(campaign, letters=letters)
    write_site(out, site.files())
    return site.over


class _Site:
    def __init__(self, campaign: Campaign, *, letters: bool) -> None:
        self.campaign, head = campaign, campaign.head
        self.over, held = campaign.phase is Phase.OVER, campaign.phase is Phase.HELD
        self.letters = letters and self.over
        # No player knows anything of a turn whose reports are held.
        self.annals = [self._annal(turn) for turn in range(head.first_turn - 1, head.turn + (not held))]
        self.rules = self.annals[-1].rules
        self.templates = templates_of(campaign)
        self.pictures: dict[str, bytes] = {}
        self._painters: dict[Rules, Painter] = {}
        self._painted: list[tuple[Annal, str]] = []

    def files(self) -> Iterator[File]:
        yield from self._history() if self.over else self._news()
        book = rulebook(self.templates, self.rules, self._painter(self.annals[-1]).blank())
        yield "rules.html", self._clean(book["rules.html"].decode())
        yield from self.pictures.items()

    def _annal(self, turn: int) -> Annal:
        record = self.campaign.record(turn)
        revised = [line for each in self.campaign.head.revisions if each.turn == turn for line in as_news(each.told)]
        return annal_of(view_in(self.campaign, record, next(iter(record.posts))), revised, record.amendments)

    def _news(self) -> Iterator[File]:
        for annal in tracked(self.annals, "Publishing"):
            yield self._turn(annal, INDEX, "site.turn.html", picture=self._owners_map(annal), chapter=None)
        yield self._front([], self._owners_map(self.annals[-1]))

    def _history(self) -> Iterator[File]:
        amendments = (each for annal in self.annals for each in self.campaign.record(annal.turn).amendments)
        forgeries = [each for each in amendments if isinstance(each, ForgeLetter)]
        chapters = [chapter_of(annal, self.campaign.record(annal.turn), forgeries) for annal in self.annals]
        for chapter in tracked(chapters, "Publishing"):
            annal = chapter.annal
            yield self._turn(annal, INDEX, "site.turn.html", picture=self._true_map(annal), chapter=chapter)
            yield from (self._fog(annal, seat) for seat in self._seats(annal))
        yield self._front(chapters, self._true_map(self.annals[-1]))
        yield self._page("battles.html", "site.battles.html", chapters=chapters)
        yield self._page("losses.html", "site.losses.html", tolls=tolls_of(chapters))
        if self.letters:
            yield self._page("letters.html", "site.letters.html", chapters=chapters)

    def _front(self, chapters: list[TrueTurn], picture: str) -> File:
        ending = self.campaign.head.ending if self.over else None
        return self._page(
            INDEX,
            "site.front.html",
            annals=self.annals,
            chapters={chapter.annal.turn: chapter for chapter in chapters},
            picture=picture,
            ending=Voice(self.rules).ending(ending) if ending else "",
            charts=public_charts(self.annals) + (secret_charts(chapters) if chapters else []),
        )

    def _fog(self, annal: Annal, seat: Seat) -> File:
        """A seat's own report. Of its post only the orders are shown: the rest is letters, to it or from it."""
        view = view_in(self.campaign, self.campaign.record(annal.turn), seat)
        orders = (replace(each, outcome=_RULED_ON) if each.outcome == RULED_ON else each for each in view.post.rulings)
        report = report_of(replace(view, post=Post(rulings=tuple(orders))))
        picture = self._kept(self._painter(annal).side(view))
        return self._turn(annal, _page_of(seat), "site.fog.html", report=report, picture=picture)

    def _turn(self, annal: Annal, name: str, template: str, **values: object) -> File:
        """A page of the replay. Its links to other turns keep to the same eyes, where that seat was in the game."""

        def link(other: Annal) -> str:
            return f"{other.folder}/{name if name in map(_page_of, self._seats(other)) else INDEX}"

        at = annal.turn - self.annals[0].turn
        return self._page(
            f"{annal.folder}/{name}",
            template,
            annal=annal,
            before=link(self.annals[at - 1]) if at else None,
            after=link(self.annals[at + 1]) if annal is not self.annals[-1] else None,
            seats=[(_page_of(seat), seat, annal.rules.seats[seat]) for seat in self._seats(annal)],
            here=name,
            **values,
        )

    def _seats(self, annal: Annal) -> list[Seat]:
        return list(self.campaign.record(annal.turn).posts) if self.over else []

    def _page(self, path: str, template: str, **values: object) -> File:
        page = self.templates.render(
            template,
            rules=self.rules,
            colours=self._colours,
            campaign=self.campaign.name,
            over=self.over,
            letters=self.letters,
            top="../" * path.count("/"),
            **values,
        )
        return path, self._clean(page)

    @cached_property
    def _colours(self) -> dict[str, str]:
        return side_colours(self.rules)

    def _clean(self, page: str) -> bytes:
        """Addresses and passwords are struck out of the finished page, so it matters not who wrote them, or where."""
        pieces = _PICTURE_IN_PAGE.split(page)
        pieces[::2] = map(without_secrets, pieces[::2])
        return "".join(pieces).encode()

    def _painter(self, annal: Annal) -> Painter:
        if annal.rules not in self._painters:
            self._painters[annal.rules] = painter_of(self.campaign, annal.rules)
        return self._painters[annal.rules]

    def _owners_map(self, annal: Annal) -> str:
        for other, name in self._painted:
            if other.rules is annal.rules and other.scene == annal.scene:
                return name
        self._painted.append((annal, name := self._kept(self._painter(annal).whole(annal.scene))))
        return name

    def _true_map(self, annal: Annal) -> str:
        record = self.campaign.record(annal.turn)
        return self._kept(umpire_map(self._painter(annal), record.state, record.events, washed=True))

    def _kept(self, picture: bytes) -> str:
        """A picture is named by what it holds, so that no browser shows an old one from its cache."""
        name = f"maps/{sha256(picture)[:16]}.png"
        self.pictures[name] = picture
        return name


def _page_of(seat: Seat) -> str:
    return f"seat-{seat}.html"
