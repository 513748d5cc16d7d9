"""Fetching and sending, against real servers."""

import contextlib
import logging
import socket
import threading
from datetime import UTC, datetime, timedelta, timezone

import msgspec
import pytest

from tests.support import mail_servers as servers
from tests.support.mail_servers import DROP, HOST, PASSWORD, STALL, TOKEN, VARIABLE
from tuxwar_pbem.mail import servers as limits
from tuxwar_pbem.mail.access import Access, Protocol
from tuxwar_pbem.mail.imap import MOST_HEADER_BYTES, open_mailbox
from tuxwar_pbem.mail.servers import BadSetting, Server, ServerDown
from tuxwar_pbem.mail.smtp import SendStatus, deliver, probe

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
MAIL = b"Subject: orders\r\n\r\n.a line with a dot\r\nmarch at dawn\r\n"
SENT, RETRY, REJECTED = SendStatus.SENT, SendStatus.RETRY, SendStatus.REJECTED


@pytest.fixture(scope="module")
def ca(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, servers.authority(tmp_path_factory.mktemp("ca"), patch) as ca:
        yield ca


@pytest.fixture(scope="module", params=["pymap", "dovecot"])
def imap(request, ca):
    with servers.imap_server(request.param, ca) as server:
        yield server


@pytest.fixture
def smtp(ca):
    with servers.smtp_server(ca) as server:
        yield server


def at(running, **changes):
    return msgspec.convert(running.settings | changes, Server)


def look(server):
    with open_mailbox(server) as box:
        return box.validity, [(each.received, box.download(each.uid)) for each in box.waiting(0)]


def send(server, count=2):
    results = []
    messages = [(f"p{number}@example.org", MAIL) for number in range(count)]
    deliver(server, "umpire@example.org", messages, lambda index, result: results.append((index, result.outcome)))
    assert [index for index, _ in results] == list(range(count))
    return [outcome for _, outcome in results]


def test_mail_is_fetched_whole_with_its_arrival_time_and_stays_unread(imap, caplog):
    when = datetime(2021, 3, 4, 23, 30, tzinfo=timezone(timedelta(hours=-5)))
    imap.add(MAIL, when)
    with caplog.at_level(logging.DEBUG), open_mailbox(at(imap)) as box:
        last = box.waiting(0)[-1]
        assert (last.size, last.received, last.received.tzinfo) == (len(MAIL), when, UTC)
        assert box.waiting(last.uid - 1) == [last]
        assert box.waiting(last.uid) == []
        assert box.download(last.uid) == MAIL
        assert box.headers(last.uid).strip() == b"Subject: orders"
        assert box.download(last.uid + 1) is None
        assert box.headers(last.uid + 1) is None
    assert "dawn" not in caplog.text
    with imap.client() as client:
        client.select_folder(imap.FOLDER)
        assert last.uid in client.search("UNSEEN")
        client.add_flags([last.uid], [b"\\Seen"])
    assert look(at(imap))[1][-1] == (when, MAIL)


def test_an_empty_folder_has_nothing_waiting(imap):
    assert look(at(imap, folder="INBOX"))[1] == []


def test_headers_are_capped(imap):
    imap.add((b"X-Padding: " + b"x" * 900 + b"\r\n") * 100 + MAIL)
    with open_mailbox(at(imap)) as box:
        assert len(box.headers(box.waiting(0)[-1].uid)) == MOST_HEADER_BYTES


def test_a_rebuilt_folder_has_a_new_validity_and_the_same_mail(imap):
    imap.add(MAIL)
    validity, mail = look(at(imap))
    imap.reset_uids()
    new_validity, new_mail = look(at(imap))
    assert new_validity != validity
    assert new_mail == mail


def test_wrong_imap_settings_are_named(imap, monkeypatch, tmp_path):
    with pytest.raises(BadSetting, match=r"IMAP server 127.0.0.1.*Nowhere.*`folder`"):
        look(at(imap, folder="Nowhere"))
    with pytest.raises(BadSetting, match="does not speak TLS"):
        look(at(imap, security="tls"))
    with pytest.raises(BadSetting, match="refused the login"):
        look(at(imap, password_command="echo wröng"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    with pytest.raises(BadSetting, match="cannot be verified"):
        look(at(imap))


def test_imap_works_over_plain_tls_and_by_token(ca):
    with servers.imap_server("dovecot", ca) as imap:
        imap.add(MAIL)
        server = at(imap, port=imap.tls_port, security=None, token_command=f"echo {TOKEN}")
        assert look(server)[1][0][1] == MAIL


@contextlib.contextmanager
def scripted_imap(ca, security, **answers):
    """For answers that a real server cannot be made to give. DROP ends the connection."""
    usual = {"CAPABILITY": "* CAPABILITY IMAP4rev1\r\nTAG OK x", "EXAMINE": "* OK [UIDVALIDITY 7] x\r\nTAG OK x"}

    def serve():
        link = listener.accept()[0]
        link = ca.server_context().wrap_socket(link, server_side=True) if security == "tls" else link
        with contextlib.suppress(OSError), link, link.makefile("r") as lines:
            link.sendall(b"* OK ready\r\n")
            for line in lines:
                tag, command, *_ = line.split()
                if (answer := (usual | answers).get(command, "TAG OK done")) == DROP:
                    return
                link.sendall(answer.replace("TAG", tag).encode() + b"\r\n")

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield msgspec.convert(servers.settings_for(listener.getsockname()[1], security), Server)


@pytest.mark.parametrize(
    ("security", "answers", "error"),
    [
        ("starttls", {}, BadSetting),
        ("tls", {"LOGIN": f"TAG NO {PASSWORD} is wrong"}, BadSetting),
        ("tls", {"LOGIN": "TAG NO [UNAVAILABLE] later"}, ServerDown),
        ("tls", {"LOGIN": DROP}, ServerDown),
        ("tls", {"EXAMINE": DROP}, ServerDown),
        ("tls", {"UID": DROP}, ServerDown),
        ("tls", {"UID": "TAG NO [UNAVAILABLE] later"}, ServerDown),
    ],
)
def test_imap_faults_that_may_pass_are_told_from_wrong_settings(ca, security, answers, error):
    with scripted_imap(ca, security, **answers) as server, pytest.raises(error) as raised, open_mailbox(server) as box:
        box.download(1)
    assert PASSWORD not in str(raised.value)


def test_one_unreadable_message_is_passed_over(ca):
    with scripted_imap(ca, "tls", UID="TAG NO damaged") as server, open_mailbox(server) as box:
        assert box.download(1) is None


@pytest.mark.parametrize("use", [look, probe])
def test_a_server_that_stalls_or_is_down_may_be_tried_later(ca, use):
    with servers.stalling_server() as stalled, pytest.raises(ServerDown, match="no answer in 1 second"):
        use(at(stalled))
    with pytest.raises(ServerDown, match="refused the connection"):
        use(at(stalled))


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.filterwarnings("ignore:Requiring AUTH")
def test_stored_bytes_arrive_as_they_are(ca, security):
    with servers.smtp_server(ca, security) as smtp:
        assert send(at(smtp)) == [SENT, SENT]
    assert smtp.received == [("p0@example.org", MAIL), ("p1@example.org", MAIL)]
    assert len(smtp.logins) == 1


@pytest.mark.parametrize(
    ("step", "answer", "outcome"),
    [
        ("MAIL", "451 Busy", RETRY),
        ("MAIL", "552 Too big", REJECTED),
        ("RCPT", "450 Greylisted", RETRY),
        ("RCPT", "550 No such user", REJECTED),
        ("DATA", "421 Closing", RETRY),
        ("DATA", "554 Spam", REJECTED),
        ("MAIL", servers.DAILY_LIMIT, RETRY),
        ("DATA", servers.DAILY_LIMIT, RETRY),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", RETRY),
        ("RCPT", "550 5.2.1 The user is receiving mail at a rate that prevents delivery", RETRY),
        ("RCPT", "552 5.2.2 Mailbox full", RETRY),
        ("RCPT", "550 5.1.1 <quota@example.org>: no such user", REJECTED),
        ("DATA", "552 5.3.4 Message size exceeds fixed limit", REJECTED),
        ("DATA", DROP, RETRY),
        ("KEPT", STALL, RETRY),
    ],
)
def test_one_failure_does_not_hold_up_the_next_message(smtp, step, answer, outcome, monkeypatch):
    monkeypatch.setattr(limits, "FINAL_DOT_TIMEOUTS", 1)
    smtp.script(answer, at=step)
    assert send(at(smtp, timeout=2)) == [outcome, SENT]
    assert len(smtp.received) == (2 if step == "KEPT" else 1)


def test_a_slow_final_dot_is_waited_for_and_the_limit_falls_between_letters(smtp, monkeypatch):
    monkeypatch.setattr(limits, "EXCHANGE_TIMEOUTS", 1)
    smtp.dot_seconds = 1.3
    assert (send(at(smtp, timeout=1)), len(smtp.received)) == ([SENT, RETRY], 1)


def test_a_sender_refused_after_data_is_a_wrong_setting(smtp):
    smtp.script(servers.SEND_AS_DENIED)
    with pytest.raises(BadSetting, match="refused the sender"):
        send(at(smtp))


def test_imap_habits_get_their_own_remedies_and_endless_talk_is_cut_off(ca, monkeypatch):
    with servers.imap_server("dovecot", ca) as imap, servers.imap_habits(ca, imap) as habits:
        imap.add(MAIL)
        for command, answer, words in [
            ("EXAMINE", servers.NOT_CONNECTED, "switch IMAP on"),
            ("LOGIN", "NO User is authenticated but not connected.", "switch IMAP on"),
            ("BODY", servers.THROTTLED, "throttled"),
            ("CAPABILITY", servers.CHATTER, "had not finished"),
            ("SEARCH", servers.CHATTER, "had not finished"),
        ]:
            habits.answers = {command: answer}
            monkeypatch.setattr(limits, "EXCHANGE_TIMEOUTS", 0.02 if answer == servers.CHATTER else 10)
            with pytest.raises(ServerDown, match=words):
                look(at(habits))


def test_an_address_that_cannot_be_sent_to_is_rejected_alone(smtp):
    results = []
    messages = [("a@example.org\r\nRCPT TO:<b@example.org>", MAIL), ("c@example.org", MAIL)]
    deliver(at(smtp), "umpire@example.org", messages, lambda _, result: results.append(result.outcome))
    assert (results, smtp.received) == ([REJECTED, SENT], messages[1:])


def test_smtp_logs_in_by_token_or_command(smtp):
    probe(at(smtp, token_command=f"echo {TOKEN}"))
    probe(at(smtp, password_env=None, password_command=f"echo {PASSWORD}; echo notes"))
    assert (smtp.logins, smtp.received) == (["XOAUTH2", "PLAIN"], [])


def test_wrong_smtp_settings_are_not_rejected_messages(smtp, monkeypatch, tmp_path):
    for change, words in [
        ({"user": None}, "wants a valid login"),
        ({"password_command": "echo wrong"}, "refused the login"),
        ({"token_command": "echo stale"}, "fresh access token"),
        ({"security": "tls"}, "does not speak TLS"),
    ]:
        with pytest.raises(BadSetting, match=words):
            send(at(smtp, **change))
    smtp.script("553 Not your address", at="MAIL")
    with pytest.raises(BadSetting, match="refused the sender"):
        send(at(smtp))
    smtp.script("454 Later", "454 Later", at="AUTH")
    with pytest.raises(ServerDown, match="454"):
        send(at(smtp))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    with pytest.raises(BadSetting, match="cannot be verified"):
        send(at(smtp))
    assert smtp.received == []


def test_nothing_is_sent_in_clear(ca):
    with servers.smtp_server(ca, None) as smtp, pytest.raises(BadSetting, match="no STARTTLS"):
        send(at(smtp))
    assert (smtp.logins, smtp.received) == ([], [])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "needs a password"),
        ({"user": None}, "Set `user`"),
        ({"password_env": VARIABLE}, f"{VARIABLE}.*cron"),
        ({"password_command": "echo hush; echo hush >&2; exit 3"}, "status 3"),
        ({"password_command": "true"}, "printed nothing"),
        ({"token_command": "echo hush; sleep 60", "timeout": 1}, "did not finish"),
    ],
)
def test_a_missing_secret_is_explained_without_showing_any(settings, words, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    with pytest.raises(BadSetting, match=words) as raised:
        Access(Server(**{"host": HOST, "user": "umpire"} | settings), Protocol.IMAP)
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, (465, False)),
        ({"security": "starttls"}, (587, True)),
        ({"port": 587}, (587, True)),
        ({"port": 587, "security": "tls"}, (587, False)),
        ({"port": 4000}, (4000, False)),
    ],
)
def test_port_and_security_default_from_each_other(settings, expected):
    access = Access(msgspec.convert({"host": HOST} | settings, Server), Protocol.SMTP)
    assert (access.port, access.starttls) == expected
