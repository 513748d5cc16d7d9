"""Reading the picture that an umpire lays under his map."""

import hashlib
import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.map.features import Backdrop
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.words import quoted, suggest
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.nodes import Node
from tuxwar_pbem.reading.scenario_parts.layers import read_layers, scenario_file
from tuxwar_pbem.reading.text import MEGABYTE, read_bytes
from tuxwar_pbem.reading.typed import FAILED, Reader, Wrong

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURE_BYTES = 32 * MEGABYTE
MOST_PIXELS = 64_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SAVE = "Save it as a PNG or a JPEG."


def picture_of(scenario: str | Path) -> bytes | None:
    """The bytes of the picture that a scenario names, as its file has them. `open_picture` decodes them."""
    layers = read_layers(Reader(), scenario_file(str(scenario)))
    node = layers["map"][0].child("picture") if "map" in layers else None
    if node is None or not node.value:
        return None
    try:
        _opened(data := _bytes(node))
    except Wrong as wrong:
        raise Unreadable([node.fault(*wrong.args)]) from None
    return data


def open_picture(data: bytes) -> "Image":
    """A picture, turned upright as its camera meant. One that is damaged or over a limit is refused."""
    from PIL import ImageOps

    image = _opened(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            ImageOps.exif_transpose(image, in_place=True)
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Wrong("The picture is damaged or cut short.", _SAVE) from error
    return image


def read_backdrop(reader: Reader, map_node: Node, board: Map) -> Backdrop | None:
    node, fit = map_node.child("picture"), map_node.child("fit")
    if node is None or not node.value:
        if fit and fit.value:
            reader.fail(fit, "The map has a `fit`, but no `picture`.", "Add `picture:` and the name of its file.")
        return None
    try:
        size = open_picture(data := _bytes(node)).size
    except Wrong as wrong:
        reader.fail(node, *wrong.args)
        return None
    return Backdrop(hashlib.sha256(data).hexdigest(), size, _fit(reader, fit, board, size) if fit and fit.value else {})


def _bytes(node: Node) -> bytes:
    if not isinstance(node.value, str):
        raise Wrong("`picture` takes the name of one file.", "Write it as `picture: belgium.jpg`.")
    name, folder = node.value.strip(), Path(node.file).parent.resolve()
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        # Players are sent the picture, so a stranger's scenario must not be able to name any on the computer.
        if not path.is_relative_to(folder):
            raise Wrong(f"The picture {quoted(name)} is outside this file's folder.", "Copy it in, and give its name.")
        if not path.is_file():
            near = [each.name for each in folder.iterdir() if each.stem.lower() == path.stem.lower()]
            near = [each for each in near if each != Path(node.file).name]
            remedy = suggest(name, near) if near else "Put it in the same folder."
            raise Wrong(f"There is no picture called {quoted(name)} beside this file.", remedy)
    except (OSError, ValueError, RuntimeError) as error:
        raise Wrong(f"The picture {quoted(name)} cannot be read.", "Check its name.") from error
    return read_bytes(path, MOST_PICTURE_BYTES)


def _opened(data: bytes) -> "Image":
    """A picture of which only the header has been read."""
    from PIL import Image

    if len(data) > MOST_PICTURE_BYTES:
        raise Wrong(f"The picture is over the limit of {MOST_PICTURE_BYTES // MEGABYTE} MB.", "Save a smaller JPEG.")
    too_large = Wrong(f"The picture is over the limit of {MOST_PIXELS:,} pixels.", "Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Wrong("The picture is not a PNG, JPEG, WebP or GIF.", _SAVE) from error
    if image.width * image.height > MOST_PIXELS:
        raise too_large
    return image


def _fit(reader: Reader, node: Node, board: Map, size: tuple[int, int]) -> dict[Place, Position]:
    fit, faults = {}, len(reader.faults)
    for word, child in reader.entries(node, "`fit`").items():
        place, pixel = board.find(word), reader.read(child, Position, "fit")
        if place is None:
            reader.fail(child, f"There is no place called {quoted(word)}.", suggest(word, board.names.values()))
        elif pixel is not FAILED and not all(0 <= value <= most for value, most in zip(pixel, size, strict=True)):
            problem = f"{quoted(word)} is off the picture, which is {size[0]} x {size[1]} pixels."
            reader.fail(child, problem, "Count right and then down, from its top left corner.")
        else:
            fit[place] = pixel
    spots = {place if board.hexed else board.places[place].at for place in fit}
    if len(reader.faults) == faults and not len(fit) == len(spots) == len(set(fit.values())) == 2:
        problem = "`fit` needs two places that lie apart, each with its own pixel."
        reader.fail(node, problem, "Write it as `fit: {Brussels: [410, 120], Namur: [700, 560]}`.")
    return fit
