"""Checking a sheet of orders against a View, one file for each kind of order."""
