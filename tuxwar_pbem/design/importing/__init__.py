"""Making a scenario from a map that was drawn or listed in another program."""
