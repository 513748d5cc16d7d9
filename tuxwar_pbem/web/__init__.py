"""The web server of `serve` and `play`.

All its work is done on one thread, a request at a time: the sandbox for a campaign's templates forks, which is safe
only so. A request that waits for the campaign's lock lets the others go on.
"""
