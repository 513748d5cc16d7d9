"""One plan for a turn, from a guess at the enemy and quick estimates of each battle."""
