"""The readers of a scenario's files and optional keys, which `reading.scenarios` puts together."""
