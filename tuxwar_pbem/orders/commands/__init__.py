"""Names, generals and commands: their orders, and the joining of teammates' sheets."""
