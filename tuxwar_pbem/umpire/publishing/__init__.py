"""The campaign as a static site for the club."""
