"""A check of a whole sheet by a running `tuxwar serve`, as each click on the page asks for."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from random import Random
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.campaigns import copy_of, mid_game
from benchmarks.measuring import TUXWAR, Bench, Cost, Figure, time_ratio
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.umpire.views import current_view


def measure(bench: Bench) -> list[Figure]:
    with copy_of(mid_game(bench, mail=False)) as folder:
        command = [sys.executable, *TUXWAR, "serve", str(folder), "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=bench.environment, text=True, **pipes) as server:
            try:
                seat, link = server.stdout.readline().strip().split(": ")
                sheet = opponent_sheet(current_view(reading(folder), seat), Random(0))
                text = sheet_text(sheet)
                check, imports = bench.medians([lambda: _check(link, text), bench.imports])
            finally:
                server.terminate()
    work = f"A check of {len(sheet.orders)} orders in `serve`, against the imports"
    return [time_ratio(work, check.seconds, imports.seconds, 1)]


def _check(link: str, sheet: str) -> Cost:
    """Always by the clock, from connecting to the last byte of the answer."""
    url, began = urlsplit(link), perf_counter()
    connection = HTTPConnection(url.netloc, timeout=60)
    connection.request("POST", f"{url.path.rstrip('/')}/check", sheet.encode(), {"Accept": "application/json"})
    answer = connection.getresponse().read()
    seconds = perf_counter() - began
    connection.close()
    assert all(order["accepted"] for order in json.loads(answer)["receipt"]["orders"])
    return Cost(seconds, seconds, 0)
