"""Text in a scenario that refers to something else. The title says to what, so that the reader can look it up."""

from typing import Annotated

from msgspec import Meta

MapPlace = Annotated[str, Meta(title="hex")]
SideKey = Annotated[str, Meta(title="side")]
SeatKey = Annotated[str, Meta(title="seat")]
CityName = Annotated[str, Meta(title="city")]
TypeCode = Annotated[str, Meta(title="unit type")]
TerrainWord = Annotated[str, Meta(title="terrain")]
SymbolWord = Annotated[str, Meta(title="symbol")]
Name = Annotated[str, Meta(title="name")]
Colour = Annotated[str, Meta(pattern="^#?[0-9a-fA-F]{6}$", description="a colour such as 1f4e9c")]
Month = Annotated[str, Meta(title="month")]
WeatherWord = Annotated[str, Meta(title="weather")]
FirstTurn = Annotated[int, Meta(title="first turn", ge=1)]
"""Written as a number or a date. Of a date's several turns, this is the first."""
LastTurn = Annotated[int, Meta(title="last turn", ge=1)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
