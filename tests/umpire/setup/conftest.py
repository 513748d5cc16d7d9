import shutil
import socket

import pytest

from tests.support import mail_servers
from tests.support.playing import CliGame


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home of the test's own, from which no host but loopback can be looked up."""
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("no_proxy", "*")
    for name in ("XDG_CONFIG_HOME", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **options):
        if host != mail_servers.HOST:
            pytest.fail(f"{host} was looked up")
        return look_up(host, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    return home


@pytest.fixture(scope="package")
def started(tmp_path_factory):
    return CliGame.on_ground(tmp_path_factory.mktemp("started"), {"republicans": {"0908": ["IN-4"]}}).folder


@pytest.fixture
def folder(started, tmp_path):
    return shutil.copytree(started, tmp_path / "spring")


@pytest.fixture
def ca(home, tmp_path, monkeypatch):
    with mail_servers.authority(tmp_path, monkeypatch) as ca:
        monkeypatch.delenv(mail_servers.VARIABLE)
        yield ca


@pytest.fixture
def smtp(ca):
    with mail_servers.smtp_server(ca) as server:
        yield server


@pytest.fixture
def imap(ca):
    with mail_servers.imap_server("dovecot", ca) as server:
        yield server
