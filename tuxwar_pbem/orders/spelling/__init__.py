"""Orders as players spell them: lists, typos and names that have changed."""
