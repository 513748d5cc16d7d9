"""What the umpire does by hand: amending, undoing, explaining and changing players."""
