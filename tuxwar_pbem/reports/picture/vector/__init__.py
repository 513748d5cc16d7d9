"""Maps as shapes, for pages: as SVG, and as the data that the script draws from."""
