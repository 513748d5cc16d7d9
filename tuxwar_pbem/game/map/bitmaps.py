"""Sets of hexes as the bits of one number, so that a few shifts take a step from all of them at once."""

from collections.abc import Collection, Iterable, Mapping

from tuxwar_pbem.game.map.grid import HexGrid, axial
from tuxwar_pbem.game.map.links import Place, Table


class Bitmaps:
    """Columns follow one another with a gap between, each shifted so that a direction is always the same stride."""

    def __init__(self, grid: HexGrid) -> None:
        self._grid, self._height = grid, grid.rows + 2
        self._strides = [sign * stride for stride in (1, self._height - 1, self._height) for sign in (1, -1)]
        self.size = (grid.columns + 1) * self._height // 8 + 1
        """In bytes."""
        self.bit = Table[Place, int](lambda place: axial(place)[0] * self._height + axial(place)[1])

    def of(self, places: Collection[Place]) -> int:
        grid = self._grid
        digits, found = "".join(["01"[place in places] for place in grid.ground]), 0
        for column in range(1, grid.columns + 1):
            own = digits[(column - 1) * grid.rows : column * grid.rows]
            found |= int(own[::-1], 2) << column * self._height + 1 - (column + 1) // 2
        return found

    def steps(self, into: int, exceptions: Iterable[tuple[Place, Place, bool]] = ()) -> dict[int, int]:
        """For each direction, the hexes that may be entered by it: `into`, but for some steps that may or may not."""
        found = {stride: bytearray(into.to_bytes(self.size, "little")) for stride in self._strides}
        for start, end, allowed in exceptions:
            entered, (byte, bit) = found[self.bit[end] - self.bit[start]], divmod(self.bit[end], 8)
            entered[byte] = entered[byte] & ~(1 << bit) | allowed << bit
        return {stride: int.from_bytes(entered, "little") for stride, entered in found.items()}

    @staticmethod
    def before(places: int, steps: Mapping[int, int]) -> int:
        """Where one of some steps leads into some hexes from. It may have bits that are no hex."""
        found = 0
        for stride, into in steps.items():
            found |= (places & into) >> stride if stride > 0 else (places & into) << -stride
        return found
