import pytest

from tests.support.mail_servers import authority, imap_habits, imap_server, smtp_server


@pytest.fixture
def ca(tmp_path, monkeypatch):
    with authority(tmp_path, monkeypatch) as made:
        yield made


@pytest.fixture
def smtp(ca):
    with smtp_server(ca) as server:
        yield server


@pytest.fixture
def imap(request, ca):
    with imap_server(getattr(request, "param", "dovecot"), ca) as server:
        yield server


@pytest.fixture
def habits(ca, imap):
    with imap_habits(ca, imap) as server:
        yield server
