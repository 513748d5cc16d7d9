"""The one door through the fog: from the state and a turn's events to one side's View."""
