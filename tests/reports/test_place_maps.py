"""On a map of places, players read and write names, and nothing speaks of hexes."""

import re

import pytest
import yaml

from tests.support.markup import Page, squeezed
from tests.support.playing import ROOT, load, tuxwar
from tests.support.post import BOSS, DESK, KING, MailGame, message, words
from tuxwar_pbem import Game
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.next_sheet import next_sheet
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import report_of
from tuxwar_pbem.reports.rulebook import rulebook

MARCHES = ROOT / "tests" / "maps" / "marches.yaml"
AWKWARD = {
    "Norham": "Frasnes, le Petit",
    "Ashby": "No",
    "Bridgend": "St. Mary's #2",
    "Midford": '../Mid/ford: "<b>"',
    "Sutton": "1815",
}
HEX = re.compile(r".{0,60}\bhex(?:es|sides?)?\b.{0,60}", re.IGNORECASE)


def renamed(data, names):
    if isinstance(data, dict):
        return {renamed(key, names): renamed(value, names) for key, value in data.items()}
    return [renamed(each, names) for each in data] if isinstance(data, list) else names.get(data, data)


def written(folder, names=None, **keys):
    path = folder / "marches.yaml"
    scenario = renamed(load(MARCHES.read_text("utf-8")) | keys, names or {})
    path.write_text(yaml.safe_dump(scenario, sort_keys=False))
    return path


def readable(name, text):
    """A file without its JSON keys and its markup."""
    if name.endswith(".json"):
        return re.sub(r'"\w+":', "", text)
    return Page(text).words if name.endswith(".html") else text


def book(path):
    return rulebook(Templates(), read_scenario(str(path)).rules)["rules.txt"].decode()


def report(game, side="north"):
    return Templates().render("report.txt", report=report_of(game.view(side)), view=game.view(side))


@pytest.fixture(scope="module", params=[{}, AWKWARD], ids=["marches", "awkward"])
def played(request, tmp_path_factory):
    """A choice is asked and a battle fought on a table; then bots play on. Returns all that was printed too."""
    folder, names = tmp_path_factory.mktemp("places"), request.param
    forces = {
        "north": {"Norham": ["IN-4", "FA-2", "DD-2"], "Ashby": ["IN-4", "AR-3"]},
        "south": {"Sutton": ["IN-4", "DB-2"], "Midford": ["IN-3"], "St Ives": ["MA-2", "DD-2"]},
    }
    scenario = written(folder, names, deployments=forces)
    game = MailGame(folder / "belgium", "--scenario", scenario, "--seed", "test")
    mail = {"players": {"north": [KING], "south": ["bot"]}, "umpire": BOSS, "mail": {"address": DESK}}
    game.settle(**mail | {"players": {"north": [KING], "south": []}}, battles="tabletop", choices="ask")
    said = [game.tick().words]
    field = names.get("Midford", "Midford")
    while game.status["turn"] < 1:
        said.append(game.turn().words)
    orders = [{"units": names.get("Ashby", "Ashby"), "move": field}, {"units": ["DD1"], "move": "Gull Isle"}]
    orders += [{"units": ["FA1"], "recon": "Outland"}, {"units": ["FA1"], "recon": "St Ives"}]
    game.submit("south", [{"units": field, "stance": "cautious"}])
    game.hand_in(message(KING, game.signed("north", orders)))
    said.append(game.tick().words)
    said.append(tuxwar("questions", game.folder).words)
    (asked,) = (letter for letter in game.letters() if "choice" in letter["Subject"] and letter["To"] == KING)
    game.hand_in(message(KING, f"{field} aggressive", reply_to=asked))
    said.append(tuxwar("answer", game.folder, "south", "aggressive").words)
    said.append(game.tick().words)
    (form,) = game.folder.glob("turns/*/battles/*/result.yaml")
    form.write_text(form.read_text("utf-8").replace("held:", "held: north"), "utf-8")
    said.append(tuxwar("result", game.folder, form).words)
    said.append(game.tick().words)
    said += [tuxwar("explain", game.folder, field, *side).words for side in ((), ("--side", "north"))]
    game.settle(**mail, battles="automatic", choices="standing-orders")
    for _ in range(2):
        game.hand_in(message(KING, game.signed("north", [{"hold": ["IN1"]}])))
        said.append(game.tick().words)
    game.hand_in(message(KING, "help"))
    game.seen = frozenset()
    return game, said, names


def test_nothing_that_a_player_reads_speaks_of_hexes(played):
    game, said, _ = played
    texts = dict(enumerate(said))
    for file in (game.folder / "turns").rglob("*.*"):
        if file.suffix in (".txt", ".html", ".yaml") or file.name == "report.json":
            texts[file] = readable(file.name, file.read_text("utf-8"))
    letters = game.letters()
    for number, letter in enumerate(letters):
        for at, part in enumerate(letter.walk()):
            if part.get_content_maintype() in ("text", "application"):
                name = part.get_filename() or f"body.{part.get_content_subtype()}"
                texts[number, at] = letter["Subject"] + readable(name, part.get_payload(decode=True).decode())
    subjects = " ".join(letter["Subject"] for letter in letters)
    assert all(each in subjects for each in ("Welcome", "your choice", "to battle at", "Turn 3 report"))
    assert {found[0] for text in texts.values() if (found := HEX.search(text))} == set()
    assert not [key for key, text in texts.items() if re.search(r"(\w{4,}) \(\1\)|at Off ", text)]


def test_a_briefing_says_how_each_neighbour_is_reached(played):
    game, _, names = played
    game.seen = frozenset()
    briefing = words(next(letter for letter in game.letters() if "to battle" in letter["Subject"]))
    assert f"North: {names.get('Bridgend', 'Bridgend')}, 1 Move by road, with a bridge over the Wend." in briefing
    assert "West: Reedmere (marsh), 1 Move across country." in briefing


def test_every_example_in_the_rulebook_names_its_places_as_yaml_needs(tmp_path):
    path = written(tmp_path, AWKWARD)
    places, text = read_scenario(str(path)).rules.map.places, book(path)
    examples = [yaml.safe_load(each) for each in re.findall(r"`(\{.*?\}|fall_back: .*?)`", squeezed(text))]
    keys = ("at", "move", "attack", "support", "recon", "repair", "demolish", "fall_back", "from")
    named = [order[key] for order in examples for key in keys if key in order]
    named = [name for each in named for name in (each if isinstance(each, list) else [each])]
    assert len(named) > 12 and set(named) <= {*places, "any"}


def test_the_sheets_examples_take_any_name(tmp_path):
    game = Game.new(str(written(tmp_path, AWKWARD)), seed="test").step({}).step({})
    sheet = next_sheet(Templates(), game.view("north"), "secret")
    orders = [yaml.safe_load(line.replace("PLACE", "St. Mary's #2")) for line in re.findall(r"# - (\{.*\})", sheet)]
    assert {order["move"] for order in orders if "move" in order} == {"St. Mary's #2"}
    assert {order["at"] for order in orders if "at" in order} == {"Frasnes, le Petit"}


def test_the_rulebook_lists_each_place_with_its_links():
    text = book(MARCHES)
    assert max(map(len, text.splitlines())) <= 78 and "canal" not in text
    assert "Bridgend By road: Ashby (1), Midford (1, bridge over the Wend). Across country: Hart Wood (1)." in squeezed(
        text
    )
    assert "Gull Isle City of 1 pp, port. Sea lanes: Norham (2), St Ives (2)." in squeezed(text)


def test_terrain_of_the_umpires_own_is_in_the_rulebook(tmp_path):
    scenario = load(MARCHES.read_text("utf-8"))["map"] | {"terrain_types": {"bocage": {"cost": 2}}}
    scenario["places"]["Hart Wood"]["terrain"] = "bocage"
    text = squeezed(book(written(tmp_path, map=scenario)))
    assert "Bocage takes 2 times the usual Move to enter off a road." in text and "Hart Wood (2)" in text


def test_a_long_march_says_how_far_it_has_got_and_when_it_arrives(tmp_path):
    forces = {"north": {"High Fell": ["IN-4"], "Norham": ["IN-1", "DD-2"]}, "south": {"Sutton": ["IN-4"]}}
    game = Game.new(str(written(tmp_path, deployments=forces)), seed="test")
    while game.turn < 1:
        game = game.step({})
    orders = [{"units": "High Fell", "move": "Château-Gris"}, {"units": ["DD1"], "move": "Off St Ives"}]
    march, voyage = (verdict.message for verdict in game.check("north", orders))
    assert "7 Move, getting to within 5 Move of Château-Gris this turn and arriving on turn 4." in march
    assert "sail from Norham to the waters off St Ives past Gull Isle; 5 Move" in voyage
    game = game.step({"north": orders}).step({})
    text = squeezed(report(game))
    assert "marched from High Fell to within 3 Move of Château-Gris." in text
    assert "Bound for Château-Gris, having made 4 of the 7 Move there, due on turn 4" in text


def test_a_ports_waters_read_well_in_a_sentence(tmp_path):
    forces = {"north": {"Norham": ["IN-1", "DD-2"]}, "south": {"Sutton": ["IN-1"], "St Ives": ["DD-2"]}}
    order = {"units": ["DD1"], "move": "Off Gull Isle", "stance": "aggressive"}
    game = Game.new(str(written(tmp_path, deployments=forces)), seed="test").step({"north": [order], "south": [order]})
    text = squeezed(report(game))
    assert "a sea battle off Gull Isle." in text and "DD1 sailed from Norham to the waters off Gull Isle." in text
    assert not re.search(r"\b(at|to|from) Off ", text)


def test_two_hundred_cities_do_not_swamp_a_report(tmp_path):
    towns = [f"Colonia {number}" for number in range(400)]
    places = {
        name: {"at": [n % 20, n // 20], "pp": 1 + n % 3, "owner": "north" if n < 200 else "south"}
        for n, name in enumerate(towns)
    }
    forces = {"north": {towns[0]: ["IN-4"]}, "south": {towns[-1]: ["IN-4"]}}
    victory = {"goals": [{"side": "north", "own": towns[200:210]}]}
    path = written(tmp_path, map={"places": places, "links": [towns]}, deployments=forces, victory=victory)
    game = Game.new(str(path), seed="test").step({}).step({})
    text = report(game)
    assert len(text.splitlines()) < 80 and "and 180 more" in squeezed(text)
    assert len(next_sheet(Templates(), game.view("north"), "secret").splitlines()) < 40
    owners = " ".join(report_of(game.view("north")).all_owners)
    assert all(f"{town} (" in owners for town in towns)
