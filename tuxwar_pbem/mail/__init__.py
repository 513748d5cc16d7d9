"""Reading, writing, fetching and sending mail. Nothing here knows of a campaign."""
