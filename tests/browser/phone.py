"""A phone at the table, which counts its taps."""

from playwright.sync_api import expect

REACHABLE = """control => {
    const box = control.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return scrollY === 0 && box.top >= 0 && box.bottom <= innerHeight && control.contains(top);
}"""


class Phone:
    def __init__(self, context, address):
        self.context, self.address = context, address
        self.page = context.new_page()
        self.page.set_default_timeout(10_000)
        self.taps, self.faults = 0, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def visit(self, path):
        self.page.goto(self.address + path)

    def open(self, game_id):
        self.visit(f"/games/{game_id}")
        self.wait_for_script()
        self.taps = 0

    def wait_for_script(self):
        expect(self.page.locator("[data-sync][data-usual]")).to_be_attached()

    @property
    def game_id(self):
        return self.page.url.split("/games/")[1][:16]

    @property
    def cookie(self):
        """The header, from the jar: Chromium does not always report it with a request."""
        return "; ".join(f"{each['name']}={each['value']}" for each in self.context.cookies())

    def _tap(self, control):
        """One counted tap, on something that needs no scrolling and no system keyboard."""
        expect(control).to_be_visible()
        assert control.evaluate(REACHABLE), f"{control} is out of reach"
        control.tap()
        self.taps += 1
        assert self.page.locator("input[type=text]:focus:not([inputmode=none])").count() == 0

    def press(self, *labels):
        for label in labels:
            self._tap(self.page.get_by_role("button", name=label, exact=isinstance(label, str)))

    def choose(self, group, label):
        keys = self.page.get_by_role("group", name=group, exact=True)
        self._tap(keys.get_by_role("radio", name=label, exact=True))

    def keys(self, *labels):
        """Tap numbers on whichever step of the Spades pad is showing."""
        for label in labels:
            self._tap(self.page.get_by_role("radio", name=str(label), exact=True))

    def spades_hand(self, *labels):
        self.keys(*labels)
        self.press("Save")

    def pick(self, picker, partner):
        self.choose("Picker", picker)
        self.choose("Partner", partner)

    def picked_hand(self, picker, partner, outcome="61–90 Won"):
        self.pick(picker, partner)
        self.press(outcome)

    def follow(self, *labels):
        for label in labels:
            self.page.get_by_role("link", name=label, exact=True).click()

    def shows_totals(self, *totals):
        wanted = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator(".total")).to_have_text(wanted)

    def says(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def has_chosen(self, name, value):
        expect(self.page.locator(f"[name={name}][value='{value}']")).to_be_checked()

    def open_line(self, number):
        self.page.locator(".lines summary").nth(number - 1).click()
