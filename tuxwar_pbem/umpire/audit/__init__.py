"""What lets anyone check a campaign: commitments, the archive and the replay."""
