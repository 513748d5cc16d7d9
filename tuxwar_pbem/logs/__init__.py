"""The umpire's log of a turn, which holds everything."""
