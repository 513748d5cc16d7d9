"""What every side may know: the rules, the map, and the shape of a View."""
