"""Browser profiles, wiped and used again: a new one costs a quarter of a short test."""

HAS_REAL_CLOCK = "Date.now.toString().includes('[native code]')"


class Profile:
    """A browser context with one idle tab, which keeps its process warm between tests."""

    def __init__(self, browser):
        self.context = browser.new_context(has_touch=True)
        self.idle_tab = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.idle_tab)

    def wipe(self, address):
        """Make it a phone that has never been to this address."""
        self.context.set_offline(False)
        self.context.unroute_all()
        self.context.clear_cookies()
        self.devtools.send("Storage.clearDataForOrigin", {"origin": address, "storageTypes": "all"})
        self.devtools.send("Network.clearBrowserCache")


class Profiles:
    def __init__(self, browser):
        self.browser, self.free, self.lent = browser, [], []

    def lend(self, address):
        self.lent.append(profile := self.free.pop() if self.free else Profile(self.browser))
        profile.wipe(address)
        return profile.context

    def take_back(self):
        while self.lent:
            profile = self.lent.pop()
            for page in profile.context.pages[1:]:
                page.close()
            if profile.idle_tab.evaluate(HAS_REAL_CLOCK):
                self.free.append(profile)
            else:  # Playwright cannot take its clock out again.
                profile.context.close()
