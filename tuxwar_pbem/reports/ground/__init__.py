"""Places and routes in words, and which of them matter most."""
