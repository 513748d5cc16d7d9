"""For the authors of scenarios: drafts, lint, and games between bots."""
