"""Players that write an ordinary sheet from their side's View, and from nothing else."""
