"""Microsoft's login, against a stand-in."""

import sys

import pytest

from tests.support.mail_servers import TOKEN
from tests.support.microsoft import CLIENT_ID, CODE, login_server
from tests.support.playing import snapshot, tuxwar
from tests.support.post import KING, RED
from tests.support.setting_up import PEOPLE, WEEKLY, server_flags, typing
from tuxwar_pbem.campaign.folder import reading


@pytest.fixture
def login(ca):
    with login_server(ca) as server:
        yield server


def sign_in(folder, login, *more, status=0):
    flags = (*PEOPLE, *WEEKLY, "--client-id", CLIENT_ID, "--authority", login.authority)
    return tuxwar("setup", folder, *flags, *more, status=status)


def test_one_code_then_refreshes_until_the_grant_lapses(folder, login, imap, smtp):
    login.errors, login.lifetime = ["authorization_pending"], 1
    said = sign_in(folder, login, *server_flags(imap.port, smtp.port)).words
    assert CODE in said and "IMAP: logged in" in said and TOKEN not in said
    login.lifetime = 3600
    tuxwar("tick", folder)
    assert {KING, RED} <= {to for to, _ in smtp.received} and set(smtp.logins) == {"XOAUTH2"}
    assert login.grants[0] == "device_code" and set(login.grants[1:]) == {"refresh_token"}
    asked = len(login.grants)
    tuxwar("tick", folder)
    assert len(login.grants) == asked
    assert not any(b"refresh-secret" in data or TOKEN.encode() in data for data in snapshot(folder).values())

    login.lifetime = 1
    tuxwar("setup", folder, "--new-login", "--no-check")
    login.errors = ["temporarily_unavailable"]
    assert "Try later" in tuxwar("fetch", folder, status=75).err
    login.refresh_token = "revoked"
    said = tuxwar("tick", folder, status=1).words
    assert "has lapsed" in said and "--new-login" in said and CODE not in said
    tuxwar("setup", folder, "--new-login", "--no-check")
    tuxwar("tick", folder)
    login.shutdown()
    login.server_close()
    assert "no usable answer" in tuxwar("fetch", folder, status=75).err


def test_an_outlook_address_is_asked_for_a_client_id_until_one_works(folder, login, monkeypatch):
    typing(monkeypatch, "not an id", "0000", CLIENT_ID)
    flags = ("--address", "me@hotmail.co.uk", *PEOPLE, *WEEKLY, "--authority", login.authority, "--no-check")
    said = tuxwar("setup", folder, *flags).words
    assert "Forwarding and IMAP" in said and "AADSTS700016" in said and login.grants == ["device_code"]
    assert reading(folder).settings.mail.imap.host == "outlook.office365.com"


@pytest.mark.parametrize(("error", "told"), [("expired_token", "ran out"), ("authorization_declined", "accept")])
def test_a_login_that_is_not_finished_changes_nothing(folder, login, error, told):
    before, login.errors = snapshot(folder), [error]
    assert told in sign_in(folder, login, *server_flags(1, 2), "--no-check", status=1).err
    assert snapshot(folder) == before


def test_the_missing_extra_is_named(folder, login, monkeypatch):
    sign_in(folder, login, *server_flags(1, 2), "--no-check")
    monkeypatch.setitem(sys.modules, "msal", None)
    for command in (("setup", folder, "--new-login", "--no-check"), ("tick", folder)):
        assert 'pip install ".[microsoft]"' in tuxwar(*command, status=1).err
