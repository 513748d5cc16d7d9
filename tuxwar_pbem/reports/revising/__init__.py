"""A change of scenario in words."""
