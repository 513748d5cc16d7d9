"""From figures to pixels, and from pixels to files."""
