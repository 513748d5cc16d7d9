"""What only the umpire may know: the whole state, the events and the dice."""
