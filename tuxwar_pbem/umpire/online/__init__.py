"""What is seen and done through a campaign's links. `web` is the server that carries it."""

from tuxwar_pbem.errors import Refused


class Declined(Refused):
    """A refusal that the holder of the link may read. Any other could name files, or tell of other seats."""


class Outdated(Declined):
    """What the page asked for no longer fits the campaign."""
