"""The hashes that bind the umpire to the rules, the seed and the set-up before play begins."""

import msgspec

from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.game.scenario import Scenario


def _canonical(value: object) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def scenario_hash(stored: bytes, salt: str = "") -> str:
    """The hash of all that is public in a stored scenario.json, and of its events, salted so that none can be guessed.

    It is taken from the stored text, so that a later release with more fields works out the same hash.
    """
    scenario = msgspec.json.decode(stored)["scenario"]
    rules = scenario["rules"]
    public = {"rules": rules, "firing_order": list(rules["units"])}
    public |= {key: scenario[key] for key in ("destroyed", "relations")}
    if events := scenario.get("events"):
        public["events"] = sha256(_canonical([salt, events]))
    return sha256(_canonical(public | {"units": scenario["units"] if rules["public_setup"] else None}))


def revision_hashes(stored: bytes, old: Scenario, new: Scenario, salt: str) -> list[tuple[str, str]]:
    """What players are given to check a revision by, each with its name. `stored` is the new scenario's file."""
    hashes = [("scenario", scenario_hash(stored, salt))]
    if not new.rules.public_setup and setup_commitment(new, salt) != setup_commitment(old, salt):
        hashes.append(("set-up", setup_commitment(new, salt)))
    return hashes


def seed_hash(seed: str) -> str:
    return sha256(seed.encode())


def setup_commitment(scenario: Scenario, salt: str) -> str:
    """Salted, since there are few enough likely set-ups to try them all."""
    return sha256(_canonical([salt, [[u.side, u.id, u.cv, u.hex] for u in scenario.units]]))
