"""Searching the map: the best route, and everywhere within reach."""
