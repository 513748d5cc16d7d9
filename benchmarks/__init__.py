"""Speed, as ratios taken side by side in one run. docs/speed.md gives the method."""
