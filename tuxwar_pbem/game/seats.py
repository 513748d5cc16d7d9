"""A seat is whoever gets a View, a password and a sheet. Units, cities and victory belong to its side."""

from typing import TypeAlias

Seat: TypeAlias = str
"""A seat's key. Each side has one seat, whose key is the side's own."""
