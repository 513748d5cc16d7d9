"""All that players are told by mail, worded from a View or from plain public values."""
