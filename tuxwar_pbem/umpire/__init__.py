"""The umpire's workflows: starting a campaign, taking sheets, running turns."""
