"""Maps as SVG, for pages."""
