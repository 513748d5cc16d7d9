"""Which authorities are trusted, and what to do when a server's certificate cannot be verified."""

import os
import ssl
import sys
from pathlib import Path

from tuxwar_pbem.game.words import printable

VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")

_UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)
_WRONG_DATE = (9, 10)


def tls_context() -> ssl.SSLContext:
    """Python's own roots or those that the user names; failing those, the system's.

    python.org's macOS build has none, and on Windows Python sees only the roots that the system has needed so far.
    """
    context = ssl.create_default_context()
    if _named() or (_has_roots(context) and sys.platform != "win32"):
        return context
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def remedy_for(error: ssl.SSLCertVerificationError) -> str:
    code = getattr(error, "verify_code", None)
    if code in _WRONG_DATE:
        return "Check this computer's date. If that is right, the server's owner must renew the certificate."
    if code in _UNKNOWN_AUTHORITY:
        context = ssl.create_default_context()
        if (file := os.environ.get("SSL_CERT_FILE")) and not context.cert_store_stats()["x509"]:
            return f"SSL_CERT_FILE names {printable(file)}, which has no certificate to read. Correct it, or unset it."
        if not _has_roots(context) and sys.platform not in ("darwin", "win32"):
            return (
                "Python finds no root certificates on this computer. Install the system's ca-certificates package, "
                "or set SSL_CERT_FILE to a file of them."
            )
    return "Check `host`. For a private authority, set SSL_CERT_FILE to its certificate."


def _named() -> bool:
    return any(map(os.environ.get, VARIABLES))


def _has_roots(context: ssl.SSLContext) -> bool:
    # The certificates in a folder are loaded only when they are needed, so the count leaves them out.
    folder = ssl.get_default_verify_paths().capath
    return bool(context.cert_store_stats()["x509"] or (folder and any(Path(folder).glob("*.0"))))
