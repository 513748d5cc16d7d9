"""Delivering what comes with each seat's report: its rulings, the press that is meant for it, and the gazette."""

from collections.abc import Iterator, Mapping

from tuxwar_pbem.engine.inputs import Inputs
from tuxwar_pbem.game.questions import TurnSettings
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import Post, Press
from tuxwar_pbem.reports import notices
from tuxwar_pbem.reports.receipt import rulings_of
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.starting import rides


class Posts(Mapping[Seat, Post]):
    """Each is worded when it is first asked for, so that games between bots do not pay for words that nobody reads."""

    def __init__(
        self,
        rules: Rules,
        inputs: Inputs,
        settings: TurnSettings,
        *,
        over: bool,
        carried: tuple[State, State] | None = None,
    ) -> None:
        """`carried` has the states before and after the turn, between which couriers rode."""
        self._rules, self._inputs, self._settings, self._over = rules, inputs, settings, over
        self._before = carried[0] if carried else None
        self._carried = carried[1].relay.letters if carried and carried[1].relay else ()
        self._made: dict[Seat, Post] = {}

    def __getitem__(self, seat: Seat) -> Post:
        if seat not in self._made:
            self._made[seat] = self._post(seat, self._rules.seats[seat])
        return self._made[seat]

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._rules.seats)

    def __len__(self) -> int:
        return len(self._rules.seats)

    def _post(self, seat: Seat, side: str) -> Post:
        checked = self._inputs.checked
        return Post(
            last_turn=self._settings.last_turn or self._rules.last_turn,
            rulings=rulings_of(checked[seat]) if seat in checked else (),
            press=tuple(self._press(seat, side)),
            gazette=tuple(Press(sender, (), text) for sender, each in checked.items() for text in each.sheet.news),
            notices=() if self._over else tuple(self._notices(seat, side)),
        )

    def _press(self, seat: Seat, side: str) -> Iterator[Press]:
        for carried in self._carried:
            if seat in carried.readers:
                sender, _, sent = carried.rider
                yield Press(sender, carried.to, carried.text, sent, carried.captured)
        for sender, each in self._inputs.checked.items():
            for letter in each.sheet.press:
                meant = seat in letter.to or (seat != sender and (not letter.to or side in letter.to))
                if meant and not (self._before and rides(self._rules, self._before, sender, letter, seat)):
                    yield Press(sender, letter.to, letter.text)

    def _notices(self, seat: Seat, side: str) -> Iterator[str]:
        if seat in self._inputs.silent:
            yield notices.NO_SHEET
        if side in self._inputs.joints:
            yield from self._inputs.joints[side].notices.get(seat, ())
        plans = self._inputs.plans
        if drawing := [other for other, plan in plans.items() if plan.draw and other != side]:
            yield notices.draw_offered(self._rules.sides[other].name for other in drawing)
        if side in plans and plans[side].draw and seat == self._rules.chief(side):
            yield notices.DRAW_LAPSED
