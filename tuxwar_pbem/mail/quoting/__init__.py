"""Telling a sender's own words from what his client quoted or added."""
