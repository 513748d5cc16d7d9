"""What the position forbids or asks of a force: walls, weather and an enemy at hand."""
