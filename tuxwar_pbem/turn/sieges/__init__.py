"""Walled cities: the gates, the assault, and hunger."""
