"""The ways that a command ends short of its work. Each message says what happened and what to do."""


class Refused(Exception):
    """Something cannot be done as asked."""

    status = 1


class TryLater(Refused):
    """A lock is held or a server is down; the same command may work later."""

    status = 75
