"""Finding the quotations that no header or mark gives away, by what the sender was sent and has sent before."""

import re

from tuxwar_pbem.mail.lines import ITEM, PASSWORD_LINE, PRESS, indent, top_key, unmarked, was_wrapped
from tuxwar_pbem.mail.quotes import Kind, MailLine, are_labels, might_head_a_quotation, names_a_mail
from tuxwar_pbem.mail.quoting.known_text import Known
from tuxwar_pbem.mail.quoting.sign_offs import is_closing, sign_off_start
from tuxwar_pbem.mail.typed import is_order, is_sentence, is_sheet_line, may_be_header, starts_from_a_place

_MOST_HEADER_LINES = 10
_SAYS_NOTHING = re.compile(r"\s*+(#.*|```\w*|(hi|hello|hallo|hey|dear|bonjour|hola)( \w+)?[,.!]?)", re.IGNORECASE)
_ONE_WORD_ITEM = re.compile(r"\s*+\S\s++\S++$")


def sifted(lines: list[MailLine], known: Known, *, has_file: bool) -> list[MailLine]:
    """The lines again, with what is known marked as quoted. `has_file` says that a sheet is attached."""
    return _Sieve(lines, known).sifted(has_file=has_file)


class _Sieve:
    def __init__(self, lines: list[MailLine], known: Known) -> None:
        self._known = known
        self._texts = [line.text for line in lines]
        self._kinds = [line.kind for line in lines]
        self._filled = [at for at, text in enumerate(self._texts) if text]
        self._above = dict(zip(self._filled[1:], self._filled, strict=False))
        self._below = {above: at for at, above in self._above.items()}
        self._ours = known.quotations(self._texts, ours=True)
        self._seen = known.quotations(self._texts, ours=False)
        self._private = known.quotations(self._texts, ours=False, but_press=True)
        self._sentences = set[int]()

    def sifted(self, *, has_file: bool) -> list[MailLine]:
        self._mark_headers()
        old = self._old_sheets()
        meant = self._sent_again(old) if not has_file else None
        first = next((at for at in self._own() if top_key(self._texts[at]) == "orders"), len(self._texts))
        for span, whole in old.items():
            if span != meant and (whole or has_file or self._has_header(span.start) or first < span.start):
                for at in span:
                    self._kinds[at] = Kind.OLD_SHEET
        self._resume_below_quotations()
        self._mark_repeats(self._sheet_lines())
        self._mark_edges()
        lines = []
        for at, (text, kind) in enumerate(zip(self._texts, self._kinds, strict=True)):
            press, cut = PRESS.match(text), self._ours.get(at)
            if kind is Kind.OWN and press and press[1] and cut is not None:
                cut = max(cut, press.end())
                lines += [MailLine(text[:cut].rstrip()), MailLine(text[cut:].strip(), Kind.QUOTED, seen=True)]
            elif at in self._sentences and not self._texts[at - 1] and starts_from_a_place(text, self._known):
                lines.append(MailLine(f"- {text}"))
            else:
                lines.append(self._described(at) if text else MailLine(text, kind))
        return lines

    def _described(self, at: int) -> MailLine:
        text, known = self._texts[at], self._known
        seen, ours = at in self._seen or known.has_line(text), known.has_line(text, ours=True)
        return MailLine(text, self._kinds[at], seen, ours, self._is_harmless(at), known.has_name(text))

    def _is_harmless(self, at: int) -> bool:
        return (at in self._seen and at not in self._private) or self._known.is_harmless(self._texts[at])

    def _own(self) -> list[int]:
        return [at for at in self._filled if self._kinds[at] is Kind.OWN]

    def _mark_headers(self) -> None:
        """What stands under a header is quoted, even if it is not known: it may be a mail that never reached us."""
        beneath = in_sheet = False
        for at in self._own():
            text, below = self._texts[at], self._below.get(at, at)
            in_sheet |= top_key(text) in ("side", "turn", "orders")
            labels = [text, self._next(at), self._next(below)]
            if not (in_sheet and indent(text)) and at not in self._ours and (names_a_mail(text) or are_labels(labels)):
                self._kinds[at] = Kind.HEADER
                beneath |= not self._next(at).lstrip().startswith(">")
            elif beneath:
                self._kinds[at] = Kind.BENEATH

    def _old_sheets(self) -> dict[range, bool]:
        """The sheets that add nothing to a known one, and whether each is the whole of it."""
        found, end = {}, 0
        for at in self._filled:
            key = top_key(self._texts[at])
            if at < end or not key or (at and top_key(self._texts[at - 1]) not in (None, key, "orders")):
                continue
            if (match := self._known.sheet_at(self._texts, at)) and not self._is_added_to(span := range(at, match[0])):
                found[range(self._with_comments_above(at, end), span.stop)], end = match[1], span.stop
        return found

    def _with_comments_above(self, start: int, limit: int) -> int:
        """The blank sheet opens with comments, which may have been wrapped."""
        for at in range(start - 1, max(limit, start - _MOST_HEADER_LINES) - 1, -1):
            if at in self._ours and self._texts[at].lstrip().startswith("#"):
                start = at
            elif self._texts[at] and at not in self._ours:
                break
        return start

    def _is_added_to(self, span: range) -> bool:
        keys = {top_key(self._texts[at]) for at in span} | {"password"}
        for at in range(span.stop, len(self._texts)):
            text, key = self._texts[at], top_key(self._texts[at])
            if not text or text.lstrip().startswith("#"):
                continue
            if self._kinds[at] is not self._kinds[span.start] or (key and key in keys) or names_a_mail(text):
                return False
            follows = self._above[at] < span.stop or self._texts[self._above[at]].lstrip().startswith("#")
            if key or is_order(text) or (follows and self._is_sentence(at)):
                return True
            if at in self._ours and self._texts[at - 1].lstrip()[:1] != "#":
                return False
            if at == span.stop and (indent(text) > indent(self._texts[span.start]) or ITEM.match(text)):
                return True
        return False

    def _is_sentence(self, at: int) -> bool:
        """A few words of an order may well be in our mail too, so only a line that stands apart is taken for ours."""
        text = self._texts[at]
        looks_like_one = is_sentence(text) or starts_from_a_place(text, self._known)
        return looks_like_one and bool(at not in self._ours or self._texts[at - 1] or ITEM.match(text))

    def _sent_again(self, old: dict[range, bool]) -> range | None:
        """An earlier sheet is meant if the sender wrote nothing else but a greeting, a password and a signature."""
        span = next(iter(old), None)
        if span is None or self._kinds[span.start] is not Kind.OWN:
            return None
        above = [self._texts[at] for at in self._filled if at < span.start]
        if not all(PASSWORD_LINE.match(text) or _SAYS_NOTHING.fullmatch(text) for text in above):
            return None
        below: list[str] = []
        starts = {other.start for other in old}
        for at in range(span.stop, len(self._texts)):
            text = self._texts[at]
            quotes = at in self._ours or at in starts
            if self._kinds[at] is not Kind.OWN or quotes or (text and might_head_a_quotation(text)):
                break
            below.append("" if _SAYS_NOTHING.fullmatch(text) else text)
        said = below[: sign_off_start(below)]
        return None if any(text and not is_closing(text) for text in said) else span

    def _has_header(self, start: int) -> bool:
        above = self._above.get(start)
        return above is not None and (self._kinds[above] is Kind.HEADER or names_a_mail(self._texts[above]))

    def _resume_below_quotations(self) -> None:
        """Under a header, new press or a first sheet is the sender's if it comes straight after text that is ours."""
        has_sheet = any(top_key(self._texts[at]) == "orders" for at in self._own())
        resumed = after_ours = False
        for at in self._filled:
            text, kind = self._texts[at], self._kinds[at]
            if kind is Kind.HEADER:
                resumed = after_ours = False
            elif kind is Kind.BENEATH:
                opening = self._next(at) if PASSWORD_LINE.match(text) else text
                is_new = not has_sheet if top_key(opening) else PRESS.match(opening) and at not in self._seen
                resumed |= after_ours and bool(is_new)
                self._kinds[at] = Kind.OWN if resumed else kind
                if not text.lstrip().startswith("#"):
                    after_ours = at in self._ours and not is_sheet_line(text)

    def _sheet_lines(self) -> set[int]:
        """The lines of the sender's sheet. These may well repeat a blank sheet, or last turn's orders."""
        # report.json has keys like a sheet's.
        own = [at for at in self._own() if not (at in self._ours and self._texts[at].lstrip().startswith('"'))]
        kept = set[int]()
        if not {"side", "turn", "orders"} & {top_key(self._texts[at]) for at in own}:
            return kept
        started, depth, keys = False, 0, set[str | None]()
        under = None
        for at in own:
            text, before = self._texts[at], self._texts[at - 1] if at else ""
            keys.add(key := top_key(text))
            if names_a_mail(text) and "orders" in keys and not is_sheet_line(text):
                started = False
            started |= bool(key) and (key != "orders" or at not in self._seen)
            in_report = at in self._seen and at - 1 in self._ours and at - 1 not in kept and not key
            goes_on = at - 1 in kept and (depth > 0 or was_wrapped(before, text) or _ONE_WORD_ITEM.match(text))
            under = key or under
            if under == "orders" and self._above.get(at) in kept and self._is_sentence(at):
                self._sentences.add(at)
            if goes_on or at in self._sentences or (started and is_sheet_line(text) and not in_report):
                kept.add(at)
                depth = (depth if goes_on else 0) + sum(map(text.count, "{[")) - sum(map(text.count, "}]"))
        return kept

    def _mark_repeats(self, sheet: set[int]) -> None:
        """Our text is never the sender's. What he wrote before is his again at the very top, or in a sheet.

        His press is his again anywhere but in a mail that he quotes, and a colon above it is too weak a sign of that.
        """
        last_of_sheet = max(sheet, default=-1)
        at_top, under_header, in_mail, passwords = True, False, False, 0
        for at in self._filled:
            text = self._texts[at]
            if self._kinds[at] is not Kind.OWN or at in sheet:
                at_top = False
                in_mail = under_header = self._kinds[at] is Kind.HEADER and not self._next(at).lstrip().startswith(">")
                continue
            if PASSWORD_LINE.match(text):
                passwords += 1
                if passwords > 1:
                    in_mail = under_header = True
                continue
            press, short = PRESS.match(text), self._known.has_line(text)
            of_sheet = bool(sheet) and (at < last_of_sheet or (indent(text) and self._above.get(at) in sheet))
            repeats = (at in self._seen and at not in self._ours and not at_top) or (short and under_header)
            if at in self._ours and not (press and press[1] and not under_header):
                self._kinds[at] = Kind.QUOTED
            elif of_sheet and not under_header:
                sheet.add(at)
            elif repeats and (in_mail or not self._is_harmless(at)):
                self._kinds[at], in_mail = Kind.QUOTED, under_header
            elif names_a_mail(text):
                self._kinds[at], under_header, in_mail = Kind.HEADER, True, True
            else:
                opens = text.endswith((":", "：")) and not short and not ITEM.match(self._next(at))
                under_header = may_be_header(text) and (under_header or opens)
                in_mail &= under_header
            is_bare_press = press and not text[press.end() :].strip()
            at_top &= not under_header and bool(at in self._seen or short or is_bare_press)

    def _next(self, at: int) -> str:
        return self._texts[self._below[at]] if at in self._below else ""

    def _mark_edges(self) -> None:
        """Take in the header over each quotation, and the headings and rules at its ends, too short to tell alone."""
        for at in self._filled:
            if self._kinds[at] in (Kind.QUOTED, Kind.OLD_SHEET) and not self._texts[at].lstrip().startswith(">"):
                self._spread(at, self._above, headers=True)
                self._spread(at, self._below, headers=False)

    def _spread(self, at: int, steps: dict[int, int], *, headers: bool) -> None:
        ours = at in self._ours or self._known.has_line(self._texts[at], ours=True)
        for _ in range(_MOST_HEADER_LINES):
            if at not in steps or self._kinds[steps[at]] is not Kind.OWN:
                return
            last, at = at, steps[at]
            text, touches = self._texts[at], abs(at - last) == 1
            is_heading = touches and " " in text.strip() and self._known.has_line(text, ours=ours)
            if PASSWORD_LINE.match(text):
                continue
            if is_sheet_line(text) or PRESS.match(text) or at in self._sentences:
                return
            if headers and may_be_header(text):
                self._kinds[at] = Kind.HEADER
            elif is_heading or not any(map(str.isalnum, unmarked(text))):
                self._kinds[at] = Kind.QUOTED
            else:
                return
