"""Rows of cells as lines of plain text."""

from collections.abc import Container
from itertools import zip_longest


def aligned(rows: list[list[str]], right: Container[int] = ()) -> list[str]:
    """`right` has the numbers of the columns that are set to the right. A row may be short."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return [
        "  ".join((str.rjust if at in right else str.ljust)(cell, widths[at]) for at, cell in enumerate(row)).rstrip()
        for row in rows
    ]
