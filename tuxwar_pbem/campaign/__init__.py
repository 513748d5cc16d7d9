"""The campaign folder: its settings, its lock, and what is stored in it."""
