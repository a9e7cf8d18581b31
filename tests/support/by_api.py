"""An event that is run through the API alone, by its players' names."""

from tests.support.events import NAMES
from tournaments.models import Check
from tournaments.models.awards import Award
from tournaments.results.services.checks import run_check


class ApiEvent:
    def __init__(self, api, players, olympiad=None, **settings):
        self.api = api
        olympiad = olympiad or self.call("POST", "olympiads/", name="Games")["id"]
        usual = {"olympiad": olympiad, "name": "Open", "game": "generic", "seed": 1}
        made = self.call("POST", "events/", **usual | settings)
        self.id, self.stage = made["id"], made["stages"][0]["id"]
        self.ids = {}
        self.enter(*(NAMES[n] if n < len(NAMES) else f"Player {n + 1}" for n in range(players)))

    def send(self, method, path, **body):
        options = {} if method == "GET" else {"format": "json"}
        return getattr(self.api, method.lower())(f"/api/v1/{path}", body, **options)

    def call(self, method, path, **body):
        response = self.send(method, path, **body)
        assert response.status_code < 300, (method, path, response.content)
        return response.json() if response.content else None

    def refusal(self, method, path, **body):
        response = self.send(method, path, **body)
        assert response.status_code == 400, (method, path, response.content)
        return response.content.decode()

    def get(self, what):
        return self.call("GET", f"events/{self.id}/{what}/")

    def enter(self, *names):
        entries = [{"name": name} for name in names]
        made = self.api.post(f"/api/v1/events/{self.id}/entries/", entries, format="json").json()
        self.ids |= {entry["name"]: entry["id"] for entry in made}

    def named(self, entries):
        names = {entry: name for name, entry in self.ids.items()}
        return [names[entry] for entry in entries]

    def seat(self, **options):
        return self.call("POST", f"events/{self.id}/rounds/", **options)

    def tables(self, round_):
        return [" ".join(sorted(self.named(match["seats"]))) for match in round_["matches"]]

    def play(self, match, *order, **correction):
        """The players finish in this order of names, or else in the order of their entries."""
        order = [self.ids[name] for name in order] or sorted(match["seats"])
        scores = [100 - order.index(entry) for entry in match["seats"]]
        self.call("PUT", f"matches/{match['id']}/games/1/", scores=scores, **correction)

    def play_round(self):
        round_ = self.seat()
        for match in round_["matches"]:
            if not self.call("GET", f"matches/{match['id']}/")["over"]:
                self.play(match)
        return round_

    def play_out(self):
        while not self.get("progress")["finished"]:
            self.play_round()

    def ranks(self):
        return {row["name"]: row["rank"] for row in self.get("standings")["rows"]}

    def award(self):
        """Award the medals, and return them by name."""
        for check in Check.objects.filter(status="pending"):
            run_check(check.pk)
        self.call("POST", f"events/{self.id}/medals/award/")
        awards = Award.objects.filter(event=self.id, group=None)
        return {self.named([award.entry_id])[0]: award.medal for award in awards}
