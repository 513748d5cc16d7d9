"""Filling in templates: their loading, their sandbox, and the direction of the text that comes out."""

from tuxwar_pbem.reports.render.filters import WIDTH, scalar, wrap
from tuxwar_pbem.reports.render.templates import Templates

__all__ = ["WIDTH", "Templates", "scalar", "wrap"]
