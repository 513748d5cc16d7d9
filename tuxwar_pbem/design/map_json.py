"""A map's places as plain data, for scripts."""

from tuxwar_pbem.game.map import Map, Place


def map_json(board: Map) -> dict[str, object]:
    """The places that the author wrote, and apart from them the waters that his sea lanes added."""
    port_of = {place: site.off for place, site in board.places.items() if site.off}

    def neighbours(place: Place) -> list[Place]:
        lanes = (far for each in board.touching[place] if each in port_of for far in board.touching[each])
        return sorted({port_of.get(each, each) for each in (*board.touching[place], *lanes)} - {place})

    places = {
        place: {
            "name": board.names.get(place) if board.hexed else place,
            "terrain": terrain,
            "neighbours": neighbours(place),
        }
        for place, terrain in board.ground.items()
        if place not in port_of
    }
    waters = {place: {"port": port, "neighbours": board.touching[place]} for place, port in port_of.items()}
    return {"places": places, "waters": waters, "roads": board.roads, "rivers": board.rivers}


NO_MAP: dict[str, object] = {"places": {}, "waters": {}, "roads": [], "rivers": {}}
