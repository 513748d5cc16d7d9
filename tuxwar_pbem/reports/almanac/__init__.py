"""Words for dates, weather, events, points and savings."""
