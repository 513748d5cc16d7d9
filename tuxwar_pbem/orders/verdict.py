"""What the checker made of one line of a sheet."""

from msgspec import Struct

from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.plan import Work
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.sheet import Value, Written


class Verdict(Struct):
    """A line stands whole, or has a `refusal` and counts for nothing."""

    written: Written
    kind: str | None = None
    order: Work | Force | None = None
    """The first of `orders`."""
    refusal: Refusal | None = None
    warnings: list[str] = []
    orders: list[Work | Force] = []
    """The plain orders that the line comes to."""
    remarks: list[str] = []
    """Why it comes to no more than those."""
    plain: "Value | None" = None
    """For a short order or a sentence, the keys of its first plain order."""
    special: str = ""
    """The text of a special order, which comes to no plain one."""
