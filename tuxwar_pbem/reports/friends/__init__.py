"""Allies and teammates in words: joint forces, commands, names, dispatches and letters."""
