"""Text in a scenario that refers to something else. The title says to what, so that the reader can look it up."""

from typing import Annotated

from msgspec import Meta

MapPlace = Annotated[str, Meta(title="hex")]
SideKey = Annotated[str, Meta(title="side")]
SeatKey = Annotated[str, Meta(title="seat")]
CityName = Annotated[str, Meta(title="city")]
TypeCode = Annotated[str, Meta(title="unit type")]
Name = Annotated[str, Meta(title="name")]
