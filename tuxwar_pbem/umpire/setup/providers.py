"""The mail providers whose servers are known, as they publish them."""

from typing import NamedTuple

from tuxwar_pbem.game.words import fold, listed, quoted
from tuxwar_pbem.mail.servers import Security, Server
from tuxwar_pbem.reading.typed import Wrong

OTHER = "other"


class Provider(NamedTuple):
    name: str
    domains: frozenset[str]
    imap_host: str
    smtp_host: str
    advice: str
    """Where its app password or IMAP switch is."""
    microsoft: bool = False

    def servers(self, address: str) -> tuple[Server, Server]:
        user = untagged(address)
        return (
            Server(host=self.imap_host, port=993, security=Security.TLS, user=user),
            Server(host=self.smtp_host, port=587, security=Security.STARTTLS, user=user),
        )


def _domains(whole: str, **endings: str) -> frozenset[str]:
    return frozenset([*whole.split(), *(f"{name}.{end}" for name, ends in endings.items() for end in ends.split())])


PROVIDERS = {
    "gmail": Provider(
        "Gmail",
        _domains("gmail.com googlemail.com"),
        "imap.gmail.com",
        "smtp.gmail.com",
        "Gmail needs an app password, not your usual one. Turn on 2-Step Verification, then make one at\n"
        "https://myaccount.google.com/apppasswords\nChanging your Google password revokes it.",
    ),
    "outlook": Provider(
        "Outlook.com",
        _domains(
            "msn.com passport.com windowslive.com",
            outlook="com at be cl co.id co.il co.nz co.th com.ar com.au com.br com.gr com.tr com.vn cz de dk es fr hu "
            "ie in it jp kr lv my ph pt sa sg sk",
            hotmail="com be ca ch cl co.il co.jp co.nz co.th co.uk co.za com.ar com.au com.br com.mx com.tr cz de dk "
            "es fi fr gr hu it my nl no se sg",
            live="com at be ca cl cn co.uk co.za com.ar com.au com.mx com.pt de dk fi fr hk ie in it jp nl no ru se",
        ),
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        "Outlook.com has IMAP off until you switch it on, under Settings, Mail, Forwarding and IMAP.\n"
        "It takes no password, only Microsoft's login, which needs a client id of your own. For one, go to\n"
        "https://entra.microsoft.com\nUnder App registrations, register an app for any organisation and personal "
        "accounts.\nUnder its Authentication, allow public client flows. Then copy its Application (client) ID.",
        microsoft=True,
    ),
    "icloud": Provider(
        "iCloud",
        _domains("icloud.com me.com mac.com"),
        "imap.mail.me.com",
        "smtp.mail.me.com",
        "iCloud needs an app-specific password, not your usual one. Make one under Sign-In and Security at\n"
        "https://account.apple.com",
    ),
    "fastmail": Provider(
        "Fastmail",
        _domains(
            "sent.com sent.as sent.at eml.cc 123mail.org airpost.net f-m.fm fmail.co.uk imap.cc imapmail.org "
            "mailbolt.com mailcan.com mailworks.org ml1.net mm.st myfastmail.com speedymail.org xsmail.com",
            fastmail="com fm ca cn co.uk com.au de es fr im in jp mx net nl org se to tw uk us",
        ),
        "imap.fastmail.com",
        "smtp.fastmail.com",
        "Fastmail needs an app password, not your usual one, and a plan that has IMAP. Make one for IMAP and SMTP\n"
        "under Settings, Privacy & Security, at https://app.fastmail.com",
    ),
    # yahoo.co.jp is another company's, with other servers.
    "yahoo": Provider(
        "Yahoo",
        _domains(
            "ymail.com rocketmail.com myyahoo.com",
            yahoo="com at be ca co.id co.in co.nz co.th co.uk co.za com.ar com.au com.br com.hk com.mx com.my com.ph "
            "com.sg com.tr com.tw com.vn de dk es fi fr gr ie in it nl no pl pt ro se",
        ),
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
        "Yahoo needs an app password, not your usual one. Choose Generate app password at\n"
        "https://login.yahoo.com/account/security",
    ),
}


def domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()


def untagged(address: str) -> str:
    """me+spring@example.org is the mailbox of me@example.org."""
    name, _, domain = address.rpartition("@")
    return f"{name.partition('+')[0] or name}@{domain}"


def provider_of(address: str) -> Provider | None:
    return next((each for each in PROVIDERS.values() if domain_of(address) in each.domains), None)


def provider_at(host: str) -> Provider | None:
    return next((each for each in PROVIDERS.values() if host.lower() == each.imap_host), None)


def provider_named(text: str) -> Provider | None:
    for key, each in PROVIDERS.items():
        if fold(text) in (key, fold(each.name)):
            return each
    if fold(text) != OTHER:
        raise Wrong(f"{quoted(text)} is not a provider that tuxwar knows.", f"Use {listed([*PROVIDERS, OTHER], 'or')}.")
    return None
