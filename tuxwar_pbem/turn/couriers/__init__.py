"""Couriers: each seat knows what its own blocks do and see, and the rest when a rider brings it."""
