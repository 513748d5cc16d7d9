"""A campaign on the real server, on a thread of this process, and a client that is no browser."""

import base64
import http.client
import json
import re
import threading
import zlib
from contextlib import contextmanager
from typing import NamedTuple

from tuxwar_pbem.campaign import links
from tuxwar_pbem.campaign.folder import changing, reading
from tuxwar_pbem.web import app, server


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def data(self):
        """What a page gives its script."""
        return json.loads(zlib.decompress(base64.b64decode(re.search('id="tuxwar-data">([^<]*)', self.text)[1])))

    def field(self, name):
        return re.search(f'name="{name}" value="([^"]*)"', self.text)[1]


def request(port, path, body=None, method=None, **headers):
    """A dict is posted as JSON."""
    body = json.dumps(body) if isinstance(body, dict) else body
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        given = {name.replace("_", "-"): value for name, value in headers.items()}
        data = body.encode() if isinstance(body, str) else body
        connection.request(method or ("GET" if body is None else "POST"), path, data, given)
        reply = connection.getresponse()
        return Reply(reply.status, {key: value for key, value in reply.getheaders() if key != "date"}, reply.read())
    finally:
        connection.close()


def give_links(folder):
    with changing(folder) as campaign:
        if not links.is_served(campaign):
            links.issue(campaign)
            campaign.commit()


class Served:
    def __init__(self, folder, port):
        self.folder, self.port, self.complaints = folder, port, []

    def key(self, seat):
        """None is the umpire."""
        return links.key_of(reading(self.folder), seat)

    def url(self, seat):
        return f"http://127.0.0.1:{self.port}/{self.key(seat)}/"

    def ask(self, seat, path="", body=None, status=200, **options):
        reply = request(self.port, f"/{self.key(seat)}/{path}", body, **options)
        assert status in (None, reply.status), (reply.status, reply.body[-600:], self.complaints)
        return reply


@contextmanager
def serving(folder, player=None):
    give_links(folder)
    with server.listen("127.0.0.1", 0) as listener:
        served = Served(folder, listener.getsockname()[1])
        running = server.server_of(app.WebApp(folder, "127.0.0.1", served.complaints.append, player))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            yield served
        finally:
            running.should_exit = True
            thread.join()
