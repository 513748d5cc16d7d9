"""The pages and words of a seat's link."""
