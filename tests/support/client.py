"""A phone and a script, for tests that need no browser."""

from bs4 import BeautifulSoup

FOUR = ["Ann", "Bo", "Cy", "Di"]
FIVE = [*FOUR, "Ed"]
SIX = [*FIVE, "Fay"]

SPADES_HAND = {"kind": "hand", "bids": [4, 2, 4, 3], "tricks": [5, 1, 5, 2]}  # 82 and −50
SHEEPSHEAD_HAND = {"kind": "hand", "picker": 1, "partner": 2, "card_points": 70}


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def words(response, selector="body"):
    """The text of the first match, with its spacing tidied."""
    return " ".join(soup(response).select_one(selector).get_text(" ").split())


class Phone:
    """A browser without JavaScript. Its posts carry the CSRF token."""

    def __init__(self, app, key=None):
        self.client = app.test_client()
        self.get = self.client.get
        if key:
            self.get(f"/join/{key}")
        self.token = soup(self.get("/join")).select_one("[name=csrf_token]")["value"]

    def post(self, url, data=None, **options):
        return self.client.post(url, data={"csrf_token": self.token, **(data or {})}, **options)

    def submit(self, page, changes=None, selector="main form"):
        """Send a form of a page as it stands, but for the changes."""
        document = soup(page)
        form = document.select_one(selector)
        values = self.values_in(form)
        for outside in document.select(f"input[form='{form.get('id')}']"):
            values[outside["name"]] = outside["value"]
        return self.client.post(
            form.get("action", page.request.path), data=values | (changes or {})
        )

    @staticmethod
    def values_in(form):
        values = {}
        for control in form.select("input[name]"):
            if control.get("type") not in ("radio", "checkbox") or control.has_attr("checked"):
                values.setdefault(control["name"], []).append(control.get("value", ""))
        return values


class Script:
    """A program that uses the JSON API."""

    def __init__(self, app, key):
        self.client = app.test_client()
        self.key = key

    def call(self, method, path, body=None, **options):
        headers = {"Authorization": f"Bearer {self.key}", **options.pop("headers", {})}
        return self.client.open(f"/api{path}", method=method, json=body, headers=headers, **options)

    def start(self, game="spades", players=None, entries=(), **fields):
        """Start a game, play its entries and return its JSON."""
        players = players or (FOUR if game == "spades" else FIVE)
        answer = self.call("POST", "/games", {"game": game, "players": players, **fields})
        for entry in entries:
            assert answer.status_code == 201, answer.json
            answer = self.add(answer.json, entry)
        assert answer.status_code == 201, answer.json
        return answer.json

    def add(self, game, entry):
        return self.call("POST", f"/games/{game['id']}/entries", entry)

    def read(self, game):
        return self.call("GET", f"/games/{game['id']}").json


def totals(game):
    return [side["total"] for side in game["sides"]]
