"""What a scenario adds as time goes by: dates, seasons, weather, events, points and savings."""
