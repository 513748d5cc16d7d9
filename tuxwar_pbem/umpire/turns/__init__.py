"""Starting a campaign, running its turns, and keeping its clock."""
