"""The drawing of each unit symbol: one bold shape in one ink, since it has 20 by 16 pixels of a counter.

A drawing is steps parted by semicolons, with points measured right and down from its centre:
`shape X,Y...`, `line WIDTH X,Y...`, `disc RADIUS X,Y...` and `ring RADIUS X,Y...`. After `cut` a step rubs out,
and after `both` it is mirrored too.
"""

from functools import lru_cache

from tuxwar_pbem.game.symbols import Symbol
from tuxwar_pbem.reports.picture.inks import WHITE, Ink
from tuxwar_pbem.reports.picture.pen import Sketch, Sprite, tinted

_NONE = (0, 0, 0)

_DRAWINGS = {
    Symbol.SWORDS: "both shape -7.5,-7 -4.6,-6.4 4,2.4 2.4,4 -6.8,-4.2; both line 1.5 1,5.6 5.8,0.8;"
    "both line 1.8 3,3 6.6,6.6",
    Symbol.SPEARS: "line 2 0,7.5 0,-2; both line 1.6 3.6,7.5 6,-1; both shape 0,-8 2.3,-2.6 0,-0.4;"
    "both shape 7.6,-6.6 8.4,-0.8 5.6,0.4 4,-2",
    Symbol.ARCHERS: "line 1.9 -4,-7 -0.5,-5.4 1.8,-2.8 2.5,0.5 1.8,3.3 -0.5,5.6 -4,7; line 0.8 -3.5,-7 -3.5,7;"
    "line 1 -8,0.5 6,0.5; shape 9.5,0.5 5,-2 5,3",
    Symbol.SKIRMISHERS: "disc 1.9 0.6,-3.2; line 2.4 0.3,-1 -0.5,2.6; line 1.7 -6,7 -3,5.4 -0.5,2.6 3,4 4,7.4;"
    "line 1.4 -4.5,-5.4 -4,-1.4 0,-0.4 5,0.4; line 1 -9,-5 9,-7.2",
    Symbol.MUSKETS: "both line 1.3 -8.5,-7 3,2.6; both shape 0.4,1.4 1.8,0.2 9.2,4.2 6.6,7.4",
    Symbol.LIGHT_INFANTRY: "ring 4.6 -1,2; line 1.6 -9,-3.6 -5,-3.2 3,-2.8;"
    "shape 1,-3.8 5,-4.6 8.6,-7 8.6,1.4 5,-1 1,-2",
    Symbol.GUARDS: "disc 4 0,3.4; both shape 0,0 0,-7.6 1.5,-5 1.6,-3.4 5.4,-6 4.4,-2.6 1.4,-1.2 1.4,0",
    Symbol.INFANTRY: "both shape 0,-5.5 3,-5 5.4,-3.2 6.6,-0.4 6.8,1 9,2 9,3 0,3; line 1 -4.5,3 -3,6 0,7 3,6 4.5,3",
    Symbol.MOUNTAIN_TROOPS: "shape -9.5,6 -2.5,-7 1.6,0.4 4,-2.8 9.5,6;"
    "cut shape -2.5,-4.2 -0.6,-0.6 -2.5,-1.4 -4.4,-0.6",
    Symbol.MARINES: "ring 2 0,-5.4; line 2 0,-4 0,6; line 1.2 -3.6,-1.5 3.6,-1.5; both line 1.7 0,6.4 3.4,5.4 6,2.6;"
    "both shape 7.4,0 7.6,4.4 3.8,2.4",
    Symbol.PARATROOPS: "both shape 0,-7 3.6,-6.4 6.4,-4.4 8,-1 0,-1; both line 0.9 7.2,-1 0,6; line 0.9 0,-1 0,6;"
    "disc 1.7 0,5.8",
    Symbol.ENGINEERS: "line 1.7 -7,-6.6 2,2; line 1.6 -8.4,-4.4 -5,-7.6;"
    "shape -0.4,3.4 3.4,-0.4 7.2,3.4 7.8,7.6 3.6,7.2",
    Symbol.LEADER: "line 1.8 -6,-7.5 -6,7.5; shape -5,-7 8.5,-7 4.6,-3 8.5,1 -5,1",
    Symbol.FORT: "both shape 0,-7 2,-7 2,-4 4,-4 4,-7 7,-7 7,-2 5,-0.5 6,7 0,7; cut both shape 0,1 2,2.6 2,7.5 0,7.5",
    Symbol.HORSE: "shape -3.6,7 -3,4 0,0.4 -1,-0.6 -3.4,0.4 -5.4,2.2 -7.6,1 -7.8,-0.8 -3.4,-5 -2.4,-7.6 -0.6,-5.8 "
    "2.6,-5.2 5.4,-2.4 6.8,2 7,7; cut disc 0.75 -2.6,-3",
    Symbol.LIGHT_HORSE: "shape -9.6,-3.4 -7,-6.2 -6.4,-7.6 -5,-6 -2,-2.4 4.6,-2.4 6.2,-0.6 5.6,2 -3.6,2.4 -5,0.6 "
    "-6.2,-3 -8.6,-2; line 1.3 -3.6,1 -7,2.6 -6.6,5.2; line 1.4 -2.6,2 -3,7; line 1.4 3.4,1 3.4,4 1.4,6.8;"
    "line 1.4 4.8,1 7,4 8,7; line 1.3 5,-1.8 7.6,-2.2 9.4,0.6",
    Symbol.CAMELS: "disc 3.6 2.4,-2.6; shape -3,-1.6 6.4,-2.6 7.6,0 7,2.4 -2.4,2.4;"
    "line 2 -2,1 -4.8,0 -5.8,-2.4 -5.8,-5.4 -9.2,-5; line 1.5 -1.2,2 -1.2,7.5; line 1.5 6.2,2 6.2,7.5",
    Symbol.ELEPHANTS: "disc 5.2 3.6,-1; disc 4 -3.6,-2.6; shape -3,-5 3,-6.2 3,3.6 -3,3.6; line 3 -1.5,2 -1.5,7;"
    "line 3 6.5,1 6.5,7; line 2 -6.4,-3.6 -8,0 -8,4 -6.6,5.8; cut line 0.8 -1.6,-5 -0.4,-2.4 -1.4,0.2 -3.4,0.8",
    Symbol.CHARIOTS: "shape -3,2 -3,-5 -1,-6.4 2,-5.6 8.6,-1 8.6,2; line 1.4 -3,1.4 -6,0.6 -9.6,-2.6;"
    "cut disc 5.4 3,3; ring 4.5 3,3; line 0.9 3,-1 3,7; line 0.9 -1,3 7,3",
    Symbol.TANKS: "shape -2.4,-1 -1.6,-5 4,-5 5.4,-1; line 1.2 -9.6,-3.5 0,-3.5;"
    "shape -7,0 8,0 9.4,2.4 7,6 -6,6 -8.6,2.4; cut disc 1 -4.5,3.4 -1.2,3.4 2.2,3.4 5.5,3.4",
    Symbol.HALF_TRACKS: "shape -9,2 -9,-1 -4.4,-2 -3,-5 9,-5 9,2; cut shape -2.6,-2 -1.8,-4 0.6,-4 0.6,-2;"
    "disc 2.2 -5.6,4.4; line 4 0.6,4.8 7,4.8; disc 2 0.6,4.8 7,4.8; cut line 1 0.6,4.8 7,4.8",
    Symbol.SIEGE_ENGINES: "line 1.8 -8.5,4 8.5,4; disc 2.2 -5,5.4 5,5.4; line 1.5 -7,4 -3,-3.6 -2.6,4;"
    "line 1.6 -2,3.4 6,-3.4; disc 2.3 6.4,-4.8",
    Symbol.GUNS: "shape -9.6,-6.4 4,-4.4 5.4,-2.4 3.6,-0.2 -9.8,-3.6; line 2 1,1.4 9.4,6.4; cut disc 5.2 -0.5,2.6;"
    "ring 4.6 -0.5,2.6; disc 1.4 -0.5,2.6",
    Symbol.HOWITZERS: "line 1.6 -9,-7 0,0; line 3.2 -4,-3 2.6,2; line 1.7 0,3 9.4,6.2; cut disc 3.9 -1,4.4;"
    "disc 3.1 -1,4.4; cut disc 1 -1,4.4",
    Symbol.ROCKETS: "line 3.4 -3.6,3.6 4,-4; shape 2.6,-5 7.4,-7.4 5,-2.6;"
    "shape -2,0 -7.6,2.6 -4.4,3.4 -3.4,4.4 -2.6,7.6 0,2",
    Symbol.WAGONS: "shape -8,-6.6 -3,-5.6 3,-5.6 8,-6.6 7,-1 -7,-1; line 2 -8,1 8,1; cut disc 3.6 -4.6,4.4 4.6,4.4;"
    "ring 3 -4.6,4.4 4.6,4.4",
    Symbol.TRUCKS: "shape -2,-6 9,-6 9,3 -9,3 -9,-0.6 -7,-4 -3,-4 -3,1 -2,1;"
    "cut shape -7.4,-0.6 -6.2,-2.8 -4.2,-2.8 -4.2,-0.6; cut disc 3.1 -5,4.4 5,4.4; disc 2.3 -5,4.4 5,4.4",
    Symbol.GOODS: "shape -3,-6 3,-6 3,0 -3,0; both shape 0.6,1 7,1 7,7 0.6,7",
    Symbol.GALLEYS: "shape -9.8,4 -7.4,2.4 -7.6,-1.4 -6,1 5.6,1 7.4,-1 7.4,-4 9.4,-1.6 8.6,2 6,4;"
    "shape -4,-7 4,-7 3.2,-4 4,-1 -4,-1 -4.8,-4; line 1 0,-2 0,2; line 1 -4,4 -2.4,7.4; line 1 -0.6,4 1,7.4;"
    "line 1 2.8,4 4.4,7.4",
    Symbol.SAILING_SHIPS: "shape -9.8,2 -5,4 5,4 5.4,3 9,3 7,7.5 -5.4,7.5; shape -2,-8 2,-8 2,-4 -2,-4;"
    "shape -2,-3 2,-3 2,3 -2,3; shape -3.4,-6 -3.4,2.6 -9,1; shape 3.4,-5.6 6.4,-4.6 8.4,1.8 3.4,1.8",
    Symbol.BOATS: "shape -8,3 8,3 5.4,7 -5.4,7; shape 0,-7.5 7,2 0,2; shape -1,-5 -1,2 -6,2",
    Symbol.WARSHIPS: "shape -9.8,1 9.6,2 8,6 -6.6,6;"
    "shape -3,2 -3,-3 -1,-3 -1,-7 0,-7 0,-2 2,-2 2,-4 4,-4 4,-1 6,-1 6,2; line 2 -5.6,0 -3,0;"
    "line 1 -8.6,-1.8 -5,-0.4",
    Symbol.CARRIERS: "shape -9.8,0 9.8,0 9.8,2 7.6,2 7,6 -5.6,6 -7.6,2 -9.8,2;"
    "shape 2,0 2,-4 3,-4 3,-7 4,-7 4,-4 6,-4 6,0; line 1.2 -8,-3.6 -2.4,-2.4",
    Symbol.SUBMARINES: "line 5 -7,2.5 4,2.5; disc 2.5 -7,2.5; shape 4,0 8,2 9.6,-0.6 9.6,5.6 8,3 4,5;"
    "shape -4,0 -4,-3.4 0,-3.4 1,0; line 1 -2.5,-3 -2.5,-6.5 -4.6,-6.5",
    Symbol.BIRDS: "both shape 0,-4.6 1.2,-3.6 1.4,-1.8 4.6,-5.4 9.8,-6 7.6,-2 4.6,0.8 1.4,2 3,6.6 0,5.6",
    Symbol.BALLOONS: "disc 5 0,-2.8; both shape 0,0 3.8,0.4 1.4,3.2 0,3.2; both line 0.7 1.4,3 1.4,5;"
    "line 2.6 -2,6.3 2,6.3",
    Symbol.FIGHTERS: "both shape 0,-7.8 1.2,-4.6 1.4,-2.4 7,2.4 7,3.8 1.4,2.4 1.2,4.4 3.4,6.4 3.4,7.4 0,6.6",
    Symbol.BOMBERS: "both shape 0,-7 1.3,-5.6 1.3,-2.8 9.8,-1.4 9.8,0.6 1.2,1.2 1,4.4 4,5.4 4,7 0,7;"
    "both line 1.8 5,-4.6 5,0",
    Symbol.HELICOPTERS: "line 1 -9.6,-5.5 5,-5.5; line 1.4 -2.4,-5 -2.4,-2; disc 3.2 -4.4,0.6;"
    "shape -4.4,-2.6 0,-2.6 2,-0.8 7.6,-0.8 9,-3.6 9.8,-3.6 9,0.8 2.4,1.6 0,3.8 -4.4,3.8; line 1 -8,6.5 2,6.5;"
    "line 1 -5,3 -5,6; line 1 -0.6,3 -0.6,6",
}


@lru_cache(maxsize=256)
def silhouette(symbol: Symbol, ink: Ink) -> Sprite:
    sketch = Sketch(20, 16)
    sketch.box((-10, -8, 10, 8), _NONE)
    for step in _DRAWINGS[symbol].split(";"):
        words = step.split()
        points = [(float(x), float(y)) for x, _, y in (word.partition(",") for word in words) if y]
        size = next((float(word) for word in words if word[0].isdigit() and "," not in word), 0)
        cover = _NONE if "cut" in words else WHITE
        for way in (1, -1) if "both" in words else (1,):
            turned = [(x * way, y) for x, y in points]
            if "shape" in words:
                sketch.shape(turned, cover)
            elif "line" in words:
                sketch.line(turned, cover, size)
            else:
                for centre in turned:
                    sketch.disc(centre, size, cover if "disc" in words else None, cover, 1.3)
    return tinted(sketch.done(), ink)
