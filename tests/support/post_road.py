"""A long road for couriers, with Blue's chief at one end and his marshal at the other."""

from itertools import pairwise

from msgspec.structs import replace

from tests.support.place_maps import link, write_map
from tests.support.playing import sheet_text, tuxwar
from tests.support.post import DESK, MailGame, message
from tuxwar_pbem import Game
from tuxwar_pbem.truth.events import Rode

ROAD = ["Ayr", "Bath", "Cork", "Deal", "Ely", "Fife", "Goole"]
_MIX = {"IN": 8, "AR": 3, "DD": 2}


def post_road(folder, couriers=None, *, blue=None, red=None, links=(), green=None, **keys):
    """Dun is beside Deal, and Hull beyond Goole. Red's own city, Far, is out of everyone's way."""
    blue = {"Ayr": ["IN-4", "AR-2"], "Goole": ["IN-3", "AR-3"]} if blue is None else blue
    forces = {"blue": blue, "red": {"Far": ["IN-1"], **(red or {})}, **({"green": green} if green else {})}
    scenario = {
        "sides": {side: {"name": f"{side.title()}s", "mix": dict(_MIX)} for side in forces},
        "deployments": forces,
        "commands": {
            "blue": {
                "chief": {"name": "The Duke", "with": "IN1"},
                "marshal": {
                    "name": "Marshal Hay",
                    "with": "IN2",
                    "units": ["IN2", "AR2"],
                    "successors": ["Colonel Ash"],
                },
            }
        },
        "couriers": {"speed": 2} | (couriers or {}),
        "production": {"from_turn": 1, "step_cost": 1},
        **({"relations": [["blue", "green", "allied"]], "diplomacy": True} if green else {}),
    }
    roads = [*pairwise(ROAD), ("Deal", "Dun"), ("Dun", "Moor"), ("Moor", "Far"), ("Goole", "Hull"), ("Hull", "Ince")]
    places = {"Ayr": {"pp": 4, "owner": "blue"}, "Goole": {"pp": 2, "owner": "blue"}, "Far": {"pp": 1, "owner": "red"}}
    places |= {"Ince": {"pp": 1, "owner": "green" if green else "red"}, **keys.pop("places", {})}
    links = [*(link(*pair) for pair in roads), *links]
    return write_map(folder, links, {"Ayr": []}, {"Far": []}, places, **scenario | keys)


class Dice:
    """Every courier rolls the same. Any other die is as seeded."""

    def __init__(self, seeded, die):
        self.seeded, self.die = seeded, die

    def roll(self, label):
        return self.die if "/courier/" in label else self.seeded.roll(label)


def on_the_road(folder, couriers=None, die=6, **keys):
    game = Game.new(post_road(folder, couriers, **keys), seed="road")
    return replace(game, dice=Dice(game.dice, die))


def letter(to, text, orders=()):
    return {"orders": list(orders), "press": [{"to": to, "text": text}]}


def idle(game, turns):
    for _ in range(turns):
        game = game.step({})
    return game


def rides(game, sender):
    return [event for event in game.events if isinstance(event, Rode) and event.sender == sender]


def known(game, seat, unit, side="blue"):
    """Where a seat last had word of a friend's block, its CV, and the date."""
    words = (word for word in game.view(seat).couriers.words if (word.unit.side, word.unit.id) == (side, unit))
    return next(((word.unit.hex, word.unit.cv, word.turn) for word in words), None)


def by_mail(parent, couriers=None, **keys):
    game = MailGame(parent / "spring", "--scenario", post_road(parent, couriers, **keys), "--seed", "road")
    players = {seat: [f"{seat}@example.org"] for seat in ("chief", "marshal", "red")}
    game.settle(players=players, mail={"address": DESK})
    tuxwar("send", game.folder)
    return game


def mail(game, seat, orders, extra=""):
    turn = game.status["turn"]
    text = f"command: {seat}\npassword: {game.password(seat)}\n{sheet_text('blue', turn, orders, extra)}"
    game.hand_in(f"Message-ID: <{seat}.{turn}@example.org>\r\n".encode() + message(f"{seat}@example.org", sheet=text))
