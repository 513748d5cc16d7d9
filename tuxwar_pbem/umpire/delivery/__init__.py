"""Reports and mail out."""
