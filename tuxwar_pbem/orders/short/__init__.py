"""Less typing: short orders and sentences, and the choices that a sheet may leave to the checker."""
