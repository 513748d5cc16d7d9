"""A player at the clickable page, who has only a finger or a mouse."""

import json

from tuxwar_pbem.reports.files import files_of
from tuxwar_pbem.reports.render import Templates

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def page_file(folder, view, address=None):
    """A View's report.html, without the picture."""
    file = folder / f"{view.seat}-{view.turn}.html"
    file.write_bytes(files_of(Templates(), view, "the-password", b"", address=address)["report.html"])
    return file


class Player:
    def __init__(self, browser, address, screen=PHONE, **options):
        self.page, self.errors, self.fetched = browser.new_page(**screen, **options), [], []
        self.touch = screen.get("has_touch", False)
        self.page.set_default_timeout(10_000)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(address if isinstance(address, str) else address.as_uri())
        self.table, self.panel = self.page.locator("#t-table"), self.page.locator(".t-panel")
        self.page.locator("#t-door:visible, #t-table:visible").wait_for()
        if not self.table.is_visible():
            self.page.click("#t-door")
        self.table.wait_for()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert self.errors == []

    @property
    def sheet(self):
        return self.page.text_content(".t-sheet")

    @property
    def orders(self):
        return [line[4:] for line in self.sheet.partition("orders:")[2].splitlines() if line.startswith("  - ")]

    def press(self, *labels):
        """Buttons of the panel, each by how its name starts."""
        for label in labels:
            self._hit(self.panel.locator(f"role=button[name=/^{label}/]").first)

    def tab(self, key):
        self._hit(self.page.locator(f".t-tabs [data-key={key}]"))

    def bar(self, label):
        self._hit(self.page.locator(".t-bar").get_by_role("button", name=label))

    def block(self, unit):
        self.touch_map(f"[data-block={json.dumps(unit)}]")

    def lit(self, place):
        self.touch_map(f".t-lit[data-place={json.dumps(place, ensure_ascii=False)}]")

    def lit_places(self, kind=".t-lit"):
        return self.page.locator(kind).evaluate_all("all => all.map(each => each.dataset.place)")

    def touch_map(self, selector):
        """The map is first dragged, if need be, until the thing is in the frame."""
        frame = self.page.locator(".t-map").bounding_box()
        middle = _middle(frame)
        for _ in range(20):
            x, y = _middle(self.page.locator(selector).first.bounding_box())
            room = frame["width"] / 2 - 8, frame["height"] / 2 - 8
            under_buttons = x > middle[0] + room[0] - 50 and y > middle[1] + room[1] - 95
            if abs(x - middle[0]) < room[0] and abs(y - middle[1]) < room[1] and not under_buttons:
                break
            pull = (max(-most, min(most, far)) for most, far in zip(room, (middle[0] - x, middle[1] - y), strict=True))
            self.drag(middle, [start + far for start, far in zip(middle, pull, strict=True)])
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def _hit(self, control):
        control.tap() if self.touch else control.click()


def _middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


MONKEY = """([seed, count]) => {
  const chance = (n) => (seed = (seed * 48271) % 2147483647) % n, any = (list) => list[chance(list.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shunned = /^(Start again|Name |Special order|Download|Copy|From orders|Spend the rest)/;
  document.querySelector(".t-board").style.display = "none";
  for (let click = 0; click < count; click++) {
    const goals = document.querySelector("[aria-label='Where to']"), roll = chance(20);
    const buttons = all(".t-panel button:enabled").filter((each) => !shunned.test(each.textContent));
    const making = buttons.filter((each) => !/^Take back/.test(each.ariaLabel ?? each.textContent));
    if (goals && roll < 9) {
      goals.selectedIndex = chance(1 + chance(goals.length));
      goals.nextSibling.click();
    } else if (roll === 9) all(".t-bar button")[0].click();
    else if (roll === 10 || !making.length) any(all("[data-key=map], [data-key=production], [data-key=list]")).click();
    else any(roll === 12 ? buttons : making).click();
  }
  document.querySelector(".t-tabs [data-key=list]").click();
  for (let fault; (fault = document.querySelector(".t-orders .t-fault")); ) fault.previousSibling.click();
}"""
"""Presses buttons at random, with the map hidden for speed. Then it takes back the orders that are marked as faulty."""
