"""Mail and sheets in."""
