"""A stand-in for Microsoft's login, on 127.0.0.1 and over TLS. Its access token is the one the mail servers take."""

import base64
import contextlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

from tests.support.mail_servers import HOST, TOKEN

CLIENT_ID, CODE = "11111111-2222-3333-4444-555555555555", "WXYZ1234"


def _packed(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        names = {"authorization": "authorize", "token": "token", "device_authorization": "devicecode"}
        self._answer({f"{key}_endpoint": f"{self.server.authority}/{name}" for key, name in names.items()})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self._answer(self.server.answer(self.path.partition("?")[0].rpartition("/")[2], form))

    def _answer(self, value):
        self.send_response(400 if "error" in value else 200)
        self.send_header("Content-Length", str(len(body := json.dumps(value).encode())))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class LoginServer(HTTPServer):
    """Each refresh token works once. `errors` are the next answers to requests for a token."""

    def __init__(self, ca):
        super().__init__((HOST, 0), _Handler)
        self.socket = ca.server_context().wrap_socket(self.socket, server_side=True)
        self.authority = f"https://{HOST}:{self.server_port}/common"
        self.grants, self.errors, self.lifetime, self.refresh_token = [], [], 3600, None

    def answer(self, endpoint, form):
        if form["client_id"] != CLIENT_ID:
            return {"error": "unauthorized_client", "error_description": "AADSTS700016: No such application."}
        if endpoint == "devicecode":
            return {"device_code": "d", "user_code": CODE, "verification_uri": self.authority, "interval": 0}
        if self.errors:
            return {"error": self.errors.pop(0)}
        if form["grant_type"] == "refresh_token" and form["refresh_token"] != self.refresh_token:
            return {"error": "invalid_grant", "error_description": "AADSTS70008: The grant has expired.\nTrace ID: 1"}
        self.grants.append(form["grant_type"].rpartition(":")[2])
        self.refresh_token, now = f"refresh-secret-{len(self.grants)}", int(time.time())
        claims = {"aud": CLIENT_ID, "iss": self.authority, "sub": "s", "iat": now, "exp": now + 3600}
        return {
            "token_type": "Bearer",
            "access_token": TOKEN,
            "refresh_token": self.refresh_token,
            "expires_in": self.lifetime,
            "scope": "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send",
            "id_token": f"{_packed({})}.{_packed(claims | {'preferred_username': 'alias@example.org'})}.",
            "client_info": _packed({"uid": "u", "utid": "t"}),
        }


@contextlib.contextmanager
def login_server(ca):
    with LoginServer(ca) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
