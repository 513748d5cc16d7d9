"""What a scenario may add as a turn ends: exposure, events, points, and the next turn's weather."""
