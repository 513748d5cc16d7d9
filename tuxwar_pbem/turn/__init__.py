"""The turn, one file for each phase. It is a pure function: no file, clock, network or hidden random source."""

RULES_VERSION = 1
"""Raised whenever a turn could come out differently, so that a replay knows by which rules to play it."""
