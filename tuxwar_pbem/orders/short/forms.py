"""`attack` and `hold`, and any order for blocks in several places, as plain orders: one for each force."""

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Stance
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.game.words import fold, listed, quoted, yes_or_no
from tuxwar_pbem.orders import force, keys, standing
from tuxwar_pbem.orders.fields import Fields, unknown
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Value, as_text

ALL = ("all", "everything", "everyone")
_VERBS = {form: verb for verb in keys.SHORT for form in (verb, verb + "s")}


def make_out(written: dict[str, Value], *, spoken: bool) -> keys.Keys | None:
    """The keys of a short order for forces; None for any other order. A sentence is `spoken`."""
    verbs = {word: _VERBS[fold(word)] for word in written if fold(word) in _VERBS}
    if not verbs and not (spoken and keys.FORCE in written):
        return None
    rest = {word: value for word, value in written.items() if word not in verbs}
    named = any(keys.proper(word) == keys.FORCE for word in rest)
    found = keys.make_out(rest if named else {keys.FORCE: "?", **rest})
    if not named:
        del found.values[keys.FORCE], found.typed[keys.FORCE]
    found.kind = keys.FORCE
    found.misplaced = [key for key in found.values if key not in (*force.KEYS, "at", "from")]
    for word, verb in verbs.items():
        found.values[verb], found.typed[verb] = written[word], word
        if written[word] == "":
            found.faults.append(f"`{verb}` has nothing after it. Fill it in.")
    if len(verbs) > 1:
        found.faults.append(f"One order cannot have both {listed(map(quoted, verbs))}. Keep one of them.")
    return found


def holds_the_rest(found: keys.Keys) -> bool:
    return "hold" in found.values and any(
        fold(as_text(found.values.get(key, ""))) in ALL for key in ("hold", keys.FORCE)
    )


def spelt_out(found: keys.Keys, order: Fields, ordered: set[str]) -> list[keys.Keys]:
    """The plain orders that a short one stands for. Their refusals still use the player's own keys."""
    whole, starts = _with_units(found, order)
    values = whole.values
    try:
        units = _units(whole, order, ordered, rest=holds_the_rest(found))
        forces = _forces(order, units)
        if "attack" in values:
            order.places("attack")
            if "move" in values:
                order.places("move")
        if found.faults or found.misplaced or not (forces or holds_the_rest(found)):
            raise unknown("", "")
    except Refusal:
        # Judged as one plain order, it has all of its typos told at once.
        return [_as_one(whole)]
    for start in starts:
        if away := [unit.id for unit in units if unit.hex != start]:
            problem = f"{listed(away)} {'is' if len(away) == 1 else 'are'} not at {order.rules.map.label(start)}."
            raise Refusal(Code.CONFLICT, problem, "To go there, use `move`. Otherwise leave the place out.")
    escorted = any(arm is Arm.GROUND for _, arm in forces)
    plain = []
    for (_, arm), ids in forces.items():
        one = replace(whole, values={**values, keys.FORCE: ids})
        plain.append(_attack(one, order, arm, escorted=escorted) if "attack" in values else one)
    return plain


def _with_units(found: keys.Keys, order: Fields) -> tuple[keys.Keys, list[Place]]:
    """An order with its blocks under `units`, and the places where it says that they stand."""
    values, typed, starts = dict(found.values), dict(found.typed), []
    if "hold" in values:
        if "move" in values:
            raise Refusal(Code.CONFLICT, "A force cannot have both `hold` and `move`.", "Keep one of them.")
        if keys.FORCE not in values:
            values[keys.FORCE], typed[keys.FORCE] = values["hold"], typed["hold"]
        elif not yes_or_no(as_text(values["hold"])):
            starts.append(order.place("hold"))
        del values["hold"]
        if "support" in values:
            values["move"] = min(force.STAY, key=lambda word: order.rules.map.find(word) is not None)
    for key in ("at", "from"):
        if key in values:
            starts.append(order.place(key))
            values.setdefault(keys.FORCE, values.pop(key))
    if keys.FORCE not in values:
        raise unknown(" ".join([*found.faults, "This order does not say who is to go."]), "Add `units:` and their ids.")
    return replace(found, values=values, typed=typed), starts


def _units(whole: keys.Keys, order: Fields, ordered: set[str], *, rest: bool) -> list[Unit]:
    if rest:
        return [unit for unit in order.draft.units.values() if unit.id not in ordered]
    return Fields(whole.values, order.view, order.draft).units(keys.FORCE, by_place=True)


def _forces(order: Fields, units: list[Unit]) -> dict[tuple[Place, Arm], list[Value]]:
    """Troops first."""
    arm, forces = order.rules.arm, dict[tuple[Place, Arm], list[Value]]()
    for unit in sorted(units, key=lambda unit: (arm[unit.type] is not Arm.GROUND, id_order(unit))):
        forces.setdefault((unit.hex, arm[unit.type]), []).append(unit.id)
    return forces


def _as_one(whole: keys.Keys) -> keys.Keys:
    values, typed = dict(whole.values), dict(whole.typed)
    if target := values.pop("attack", None):
        key = "support" if "move" in values else "move"
        values[key], typed[key] = target, typed["attack"]
    return replace(whole, values=values, typed=typed)


def _attack(one: keys.Keys, order: Fields, arm: Arm, *, escorted: bool) -> keys.Keys:
    """Aircraft, and ships against the land, attack by giving support. Beside troops, the other keys are the troops'."""
    values = {key: value for key, value in one.values.items() if key != "attack"}
    route, typed = order.places("attack"), one.typed["attack"]
    if tasks := [f"`{key}`" for key in ("support", "recon", "demolish") if key in values]:
        raise Refusal(Code.CONFLICT, f"One order cannot have both `attack` and {listed(tasks)}.", "Write one for each.")
    if arm is Arm.AIR or (arm is Arm.NAVAL and route[-1] not in order.rules.map.sea):
        kept = {keys.FORCE: values[keys.FORCE]} if escorted else values
        return replace(one, values={**kept, "support": route[-1]}, typed={**one.typed, "support": typed})
    if standing.STANCES.get(fold(as_text(values.get("stance", "aggressive")))) is not Stance.AGGRESSIVE:
        problem = f"`attack` is a march in Aggressive stance, and this one has {quoted(order.text('stance'))}."
        raise Refusal(Code.STANCE, problem, "Leave out `stance`, or write move in place of `attack`.")
    if fold(as_text(values.get("by", ""))) in ("road", "roads"):
        raise Refusal(Code.STANCE, "A road column is Peacetime, so it cannot attack.", "Leave out `by`.")
    waypoints: list[Value] = [*dict.fromkeys([*(order.places("move") if "move" in values else ()), *route])]
    values |= {"move": waypoints, "stance": Stance.AGGRESSIVE.value}
    return replace(one, values=values, typed={"move": typed, **one.typed})
