"""`tuxwar setup`, and the logins that it saves."""

import shutil
import ssl
import stat
import sys

import pytest

from tests.support.mail_servers import HOST, PASSWORD, USER
from tests.support.playing import MON, REP, snapshot, tuxwar
from tests.support.post import BOSS, DESK, KING, RED
from tests.support.setting_up import PEOPLE, WEEKLY, password_flags, server_flags, set_up, typing
from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.mail.access import Access, Protocol
from tuxwar_pbem.mail.certificates import tls_context
from tuxwar_pbem.mail.servers import BadSetting, Server
from tuxwar_pbem.mail.smtp import probe


def secrets_of(folder):
    mail = reading(folder).settings.mail
    return Access(mail.imap, Protocol.IMAP).secret, Access(mail.smtp, Protocol.SMTP).secret


def test_the_questions_survive_wrong_answers_and_end_with_the_findings(folder, imap, smtp, home, monkeypatch):
    comments = [line for line in (folder / "campaign.yaml").read_text().splitlines() if line.startswith("#")]
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.setattr("tzlocal.unix._cache_tz_name", None)
    typing(
        monkeypatch,
        *("umpire", DESK, "hotmale", ""),
        *("imap://x", HOST, "99999", imap.port, "none", "STARTTLS", USER),
        *(HOST, smtp.port, "starttls", ""),
        *(f"bot, {KING}", f"King, The <{KING}>; queen@example.org", RED, BOSS),
        *("Saturday 6", "Mon and Thu 6 pm", "Mars", "", PASSWORD),
    )
    said = tuxwar("setup", folder).words
    assert "IMAP: logged in" in said and "SMTP: logged in" in said and "tuxwar watch" in said
    assert "morning or evening" in said and PASSWORD not in said
    settings = reading(folder).settings
    assert settings.players == {MON: (KING, "queen@example.org"), REP: (RED,)} and settings.umpire == BOSS
    assert (settings.deadline.schedule, settings.deadline.timezone) == ("0 18 * * MON,THU", "Asia/Tokyo")
    before = snapshot(folder)
    assert [line for line in before["campaign.yaml"].decode().splitlines() if line.startswith("#")] == comments
    assert not any(PASSWORD.encode() in data for data in before.values())
    kept = home / ".tuxwar" / "logins"
    assert {stat.S_IMODE(path.stat().st_mode) for path in (kept, *kept.iterdir())} == {0o700, 0o600}

    typing(monkeypatch, *[""] * 15)
    assert "needed no change" in tuxwar("setup", folder, "--no-check").out
    assert snapshot(folder) == before and sys.stdin.read() == ""


def test_stopping_half_way_changes_nothing(folder, home, monkeypatch):
    before = snapshot(folder)
    typing(monkeypatch, "me@gmail.com", KING, RED)
    tuxwar("setup", folder, "--no-check", status=130)
    assert snapshot(folder) == before and not list(home.glob(".tuxwar/*"))


def test_with_no_terminal_every_missing_flag_is_named(folder):
    before = snapshot(folder)
    said = tuxwar("setup", folder, "--address", DESK, "--player", f"{MON}={KING}", status=1).err
    named = [line.split()[0] for line in said.splitlines()[1:]]
    assert named == [
        "--imap-host",
        "--smtp-host",
        "--player",
        "--umpire",
        "--deadline",
        "--timezone",
        "--password-file",
    ]
    assert {*named, "--address"} <= {*tuxwar("setup", folder, status=1).err.split()}
    assert REP in said and MON not in said and snapshot(folder) == before
    assert "--deadline: 'someday'" in tuxwar("setup", folder, "--deadline", "someday", status=1).err
    flags = (*server_flags(1, 2), *PEOPLE, *WEEKLY, "--password-file", PASSWORD)
    assert PASSWORD not in tuxwar("setup", folder, *flags, status=1).words


@pytest.mark.parametrize(
    ("address", "imap", "smtp", "advice"),
    [
        ("me+war@GoogleMail.com", "imap.gmail.com", "smtp.gmail.com", "myaccount.google.com/apppasswords"),
        ("me@mac.com", "imap.mail.me.com", "smtp.mail.me.com", "app-specific password"),
        ("me@fastmail.fm", "imap.fastmail.com", "smtp.fastmail.com", "Privacy & Security"),
        ("me@yahoo.co.uk", "imap.mail.yahoo.com", "smtp.mail.yahoo.com", "Generate app password"),
    ],
)
def test_a_known_provider_needs_only_an_app_password(folder, monkeypatch, address, imap, smtp, advice):
    typing(monkeypatch, address, KING, "bot", "", "none", "abcd\xa0efgh ijkl\u202fmnop ")
    assert advice in tuxwar("setup", folder, "--no-check").out
    mail = reading(folder).settings.mail
    assert (mail.imap.host, mail.smtp.host, mail.smtp.user) == (imap, smtp, address.replace("+war", ""))
    assert secrets_of(folder) == ("abcdefghijklmnop",) * 2


def test_one_flag_changes_one_thing(folder):
    set_up(folder, 1, 2, "--no-check")
    file = folder / "campaign.yaml"
    file.write_text(before := file.read_text().replace("[24h]", "[48h, 6h]  # They forget."))
    tuxwar("setup", folder, "--deadline", "every day at 8pm", "--no-check")
    assert file.read_text() == before.replace("0 18 * * SAT", "0 20 * * *", 1)
    tuxwar("setup", folder, *password_flags(folder, "blue fish swim fast"), "--keep-spaces", "--no-check")
    tuxwar("setup", folder, "--smtp-password-file", password_flags(folder, "other")[1], "--no-check")
    assert secrets_of(folder) == ("blue fish swim fast", "other")
    tuxwar("setup", folder, "--deadline", "none", "--umpire", "nobody", "--no-check")
    assert (reading(folder).settings.deadline, reading(folder).settings.umpire) == (None, None)
    assert "# They forget." in file.read_text()


def test_a_login_given_by_hand_stays_until_a_new_one_is_given(folder):
    set_up(folder, 1, 2, "--no-check")
    file = folder / "campaign.yaml"
    file.write_text(file.read_text().replace("login: saved", "password_command: echo mine"))
    tuxwar("setup", folder, "--timezone", "UTC", "--no-check")
    assert secrets_of(folder) == ("mine", "mine")
    tuxwar("setup", folder, *password_flags(folder, "new"), "--no-check")
    assert secrets_of(folder) == ("new", "new")


def test_a_player_who_leaves_takes_no_working_password_along(folder, imap, smtp):
    set_up(folder, imap.port, smtp.port, "--no-check")
    tuxwar("tick", folder)
    before = reading(folder).secrets.passwords
    tuxwar("setup", folder, "--player", f"{MON}={KING},queen@example.org", "--player", f"{REP}=bot", "--no-check")
    after = reading(folder).secrets.passwords
    assert after[MON] == before[MON] and after[REP] != before[REP]


@pytest.mark.parametrize(
    ("old", "new"), [(HOST, "localhost"), ("port: 1,", "port: 3,"), (f"user: {USER},", "user: ../../other,")]
)
def test_a_saved_password_serves_only_its_own_host_port_and_user(folder, old, new):
    set_up(folder, 1, 2, "--no-check")
    theirs = shutil.copytree(folder, folder.with_name("theirs"))
    (file := theirs / "campaign.yaml").write_text(file.read_text().replace(old, new))
    with pytest.raises(BadSetting, match="no login saved"):
        secrets_of(theirs)
    assert "--password-file" in tuxwar("setup", theirs, "--timezone", "UTC", "--no-check", status=1).err
    assert "--password-file" in tuxwar("setup", folder, "--smtp-host", "localhost", "--no-check", status=1).err


def test_a_wrong_password_is_found_at_once(folder, imap, smtp):
    flags = (*server_flags(imap.port, smtp.port), *PEOPLE, *WEEKLY, *password_flags(folder, "wrong"))
    for command in (("setup", folder, *flags), ("doctor", folder), ("tick", folder), ("status", folder)):
        said = tuxwar(*command, status=int(command[0] != "status")).words
        assert f"tuxwar setup {folder} --new-login" in said and "([AUTHENTICATIONFAILED]" in said
        assert not any(wrong in said for wrong in ("DIR", "b'", "crontab", "tuxwar watch", "tuxwar submit"))
    assert f"tuxwar doctor {folder}" in said
    tuxwar("setup", folder, *password_flags(folder))
    tuxwar("tick", folder)
    assert BOSS not in smtp.recipients() and "by mail from" in tuxwar("status", folder).out


def test_a_refused_login_is_asked_for_again_at_once_and_on_a_rerun(folder, imap, smtp, monkeypatch):
    set_up(folder, imap.port, smtp.port, "--no-check")
    typing(monkeypatch, "wrong", "", "worse", "n")
    tuxwar("setup", folder, "--new-login", status=1)
    assert secrets_of(folder) == ("worse", "worse")
    typing(monkeypatch, *[""] * 15, "worst", "", PASSWORD)
    assert "tuxwar watch" in tuxwar("setup", folder).out and secrets_of(folder) == (PASSWORD, PASSWORD)
    typing(monkeypatch, *[""] * 15)
    assert "Keep the login" in tuxwar("setup", folder, "--no-check").out


def test_a_ping_url_is_set_by_flag_and_a_dotless_domain_is_doubted(folder, imap, smtp):
    url = f"http://{HOST}:{smtp.port}/key"
    set_up(folder, imap.port, smtp.port, "--no-check", "--ping-url", url)
    assert "king@club has no dot" in tuxwar("setup", folder, "--player", f"{MON}=king@club", "--no-check").out
    said = tuxwar("doctor", folder).words
    assert "Warning king@club has no dot" in said and said.count("no dot") == 1 and f"{url} (not tried yet)" in said
    assert "not a web address" in tuxwar("setup", folder, "--ping-url", "switch", status=1).err
    tuxwar("setup", folder, "--ping-url", "none", "--no-check")
    assert reading(folder).settings.ping_url is None


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("abcd\xa0efgh\xa0ijkl\xa0mnop", "abcdefghijklmnop"),
        ("\ufeffopen\u2009sesame\u200b\xa0", "open sesame"),
        ("blue fish swim fast", "blue fish swim fast"),
    ],
)
def test_odd_spaces_in_a_password_from_any_source(pasted, meant, monkeypatch):
    monkeypatch.setenv("PASTED", pasted)
    for source in ({"password_env": "PASTED"}, {"password_command": 'echo "$PASTED"'}):
        assert Access(Server(host=HOST, user=USER, **source), Protocol.IMAP).secret == meant


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have a store of their own")
def test_missing_root_certificates_have_their_own_remedy(smtp, tmp_path, monkeypatch):
    server = Server(host=HOST, port=smtp.port, security="starttls")
    probe(server)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    with pytest.raises(BadSetting, match=r"SSL_CERT_FILE names .*gone\.pem"):
        probe(server)
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.setattr(ssl.SSLContext, "set_default_verify_paths", lambda _: None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: ssl.DefaultVerifyPaths(*[None] * 6))
    context = tls_context()
    assert type(context).__module__.startswith("truststore") and context.check_hostname
    with pytest.raises(BadSetting, match=r"no root certificates.*ca-certificates"):
        probe(server)
