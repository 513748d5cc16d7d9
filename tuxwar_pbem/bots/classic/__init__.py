"""The classic style: one script, with no look-ahead. It is the yardstick for the others, so its play never changes."""
