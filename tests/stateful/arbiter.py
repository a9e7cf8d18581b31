"""An arbiter who works through the API and the pages, and records each step in the model."""

from fractions import Fraction
from itertools import count

from django.test import Client

from tests.stateful import model
from tests.stateful.formats import MODELS
from tests.support.events import api_as
from tournaments.models import Match, Seat, User

_numbers = count()
BYES = {"full": 1, "half": Fraction(1, 2), "zero": 0}


class Arbiter:
    def __init__(self, format, size, players, games, lowest_wins, advance, bronze, then):
        user = User.objects.create_user(f"arbiter{next(_numbers)}")
        self.client, self.web, self.visitor = api_as(user), Client(), Client()
        self.web.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.olympiad = self.call("POST", "olympiads/", name="Games")["id"]
        self.other_event = self._create("Other", 2, format="round-robin")["id"]
        (match,) = self.call("POST", f"events/{self.other_event}/rounds/")["matches"]
        self.call("PUT", f"matches/{match['id']}/games/1/", scores=[1, 0])

        format, kind = MODELS.get(format, (format, model.Stage))
        first = kind(0, format, size, games, lowest_wins, max(1, min(advance, size - 1)))
        first.games = 1 if first.eliminates or format == "poker" else games
        settings = self._settings(first, bronze) | {"options": {"lowest_wins": lowest_wins}}
        if format in ("swiss", "score-list"):
            settings["rounds"] = 2
        made = self._create("Open", players, **settings)
        self.id, first.id = made["id"], made["stages"][0]["id"]
        self.event = model.Event([first])
        if then:
            second = model.Stage(0, then[0], 2, 1, lowest_wins, qualifiers=then[1])
            settings = self._settings(second, bronze) | {"qualifiers": second.qualifiers}
            second.id = self.call("POST", f"events/{self.id}/stages/", **settings)["id"]
            self.event.stages.append(second)
        self.requested_byes = {}  # the share of a match, by round number and entry
        self.draft = None  # as the API shows it
        self.draft_byes, self.swapped = {}, set()

    def _create(self, name, players, **settings):
        own = {"olympiad": self.olympiad, "name": name, "game": "generic"}
        event = self.call("POST", "events/", **own, **settings)
        entries = [{"name": f"{name} {number}"} for number in range(players)]
        assert (
            self.client.post(f"/api/v1/events/{event['id']}/entries/", entries).status_code == 201
        )
        return event

    def _settings(self, stage, bronze):
        return {
            "format": stage.format,
            "table_size": stage.size,
            "games_per_match": stage.games,
            "advance": stage.advance,
            "bronze_match": bronze and stage.format == "knockout" and stage.size == 2,
            "tiebreaks": stage.tiebreaks,
            "seed": 1,
            **stage.settings,
        }

    def send(self, method, path, **body):
        call = getattr(self.client, method.lower())
        response = call(f"/api/v1/{path}", body, **({} if method == "GET" else {"format": "json"}))
        assert response.status_code < 500
        return response

    def call(self, method, path, **body):
        response = self.send(method, path, **body)
        assert response.status_code < 300, (method, path, response.content)
        return response.json() if response.content else None

    def progress(self):
        return self.call("GET", f"events/{self.id}/progress/")

    def entries(self):
        return [entry["id"] for entry in self.call("GET", f"events/{self.id}/entries/")["results"]]

    @property
    def started(self):
        return [stage for stage in self.event.stages if stage.rounds] or self.event.stages[:1]

    def matches(self):
        return [(stage, match) for stage in self.event.stages for match in stage.matches]

    def rounds(self):
        return self.call("GET", f"events/{self.id}/rounds/")["results"]

    def read_rounds(self, new_draft=False):
        """Copy the site's seating to the model. With `new_draft`, the draft was just seated."""
        shown = self.rounds()
        self.draft = next((round_ for round_ in shown if not round_["published"]), None)
        if self.draft and new_draft:
            self.swapped, self.draft_byes = set(), self._usual_byes(self.draft)
        for number, stage in enumerate(self.event.stages, 1):
            published = [r for r in shown if r["stage"] == number and r["published"]]
            rounds = [self._round(stage, round_) for round_ in published]
            if [r.id for r in rounds] != [r.id for r in stage.rounds]:
                stage.rulings = []
            if len(rounds) > len(stage.rounds):
                stage.leavers |= self.event.left
            if stage.format == "poker" and len(rounds) != len(stage.rounds):
                drawn = {e for r in published for m in r["matches"] for e in m["seats"]}
                stage.still_in, stage.out = drawn - self.event.left, []
            stage.rounds = rounds
            stage.leavers = stage.leavers if rounds else set()

    def _usual_byes(self, shown):
        swiss = self.event.stages[shown["stage"] - 1].format == "swiss"
        return {
            e: swiss and self.requested_byes.get((shown["number"], e), 1) for e in shown["byes"]
        }

    def _round(self, stage, shown):
        known = {match.id: match for match in stage.matches}
        old = next((round_ for round_ in stage.rounds if round_.id == shown["id"]), None)
        away = {e for m in old.matches for e in m.absent} if old else self.event.left
        rows = Match.objects.filter(round=shown["id"]).values_list("id", "bronze", "bracket")
        kinds = {pk: kind for pk, *kind in rows}
        matches = [
            known.get(m["id"])
            or model.Match(m["id"], m["seats"], away & {*m["seats"]}, *kinds[m["id"]])
            for m in (shown["matches"] if stage.format != "poker" else ())
        ]
        in_plate = Seat.objects.filter(round=shown["id"], bracket="plate", match=None)
        earned = old.byes if old else self.draft_byes
        byes = {entry: earned.get(entry, 0) for entry in shown["byes"]}
        excused = old.excused if old else set(self.swapped)
        plate_byes = set(in_plate.values_list("entry", flat=True))
        return model.Round(shown["id"], matches, byes, excused, plate_byes)

    def seat(self, without_waiting):
        options = {"publish": False, "without_waiting": without_waiting}
        if self.send("POST", f"events/{self.id}/rounds/", **options).status_code == 201:
            if self.event.stages[0].format == "poker":
                self.seat_latecomers(self.event.stages[0])
            self.read_rounds(new_draft=True)

    def publish(self):
        self.send("POST", f"rounds/{self.draft['id']}/publish/")
        self.read_rounds()

    def swap(self, first, second):
        draft = self.draft
        response = self.send("POST", f"rounds/{draft['id']}/swap/", first=first, second=second)
        if response.data.get("id"):
            self.swapped |= {first, second}
            before = self.draft_byes
            self.read_rounds()
            self.draft_byes = {entry: before.get(entry) for entry in self.draft["byes"]}
            for taker, giver in ((first, second), (second, first)):
                if giver in before and taker in self.draft_byes and taker not in before:
                    # A swap passes on the points of an automatic bye, not of a requested one.
                    automatic = (draft["number"], giver) not in self.requested_byes
                    own = self.requested_byes.get((draft["number"], taker))
                    self.draft_byes[taker] = before[giver] * automatic if own is None else own

    def swap_in_play(self, first, second):
        """Swap two who have seats in the latest published round. Other tables must stay."""
        stage = self.started[-1]
        round_ = stage.rounds[-1]
        touched = [match for match in round_.matches if {first, second} & {*match.seats}]
        response = self.send("POST", f"rounds/{round_.id}/swap/", first=first, second=second)
        if response.status_code < 300:
            assert not any(match.games for match in touched), "a result was lost"
            round_.excused |= {first, second}
            self.read_rounds()
            kept = [match for match in stage.rounds[-1].matches if match in round_.matches]
            assert len(kept) == len(round_.matches) - len(touched), "another table changed"

    def poker_tables(self, stage):
        return self.call("GET", f"stages/{stage.id}/poker/")["tables"]

    def seat_latecomers(self, stage):
        if stage.in_play:
            gone = {entry for entry, _together in stage.out} | self.event.left
            stage.still_in |= set(self.entries()) - gone

    def put_out(self, stage, entry, together=False):
        self.call("POST", f"entries/{entry}/out/", together=together and bool(stage.out))
        stage.go_out(entry, together)

    def bring_back_in(self, stage, entry):
        if self.send("DELETE", f"entries/{entry}/out/").status_code < 300:
            stage.come_back(entry)
            stage.rulings = []
        else:
            assert entry in self.event.left or len(self.rounds()) > 1

    def ask_for_bye(self, entry, kind):
        number = self.progress()["rounds_seated"] + 1
        if self.send("POST", f"entries/{entry}/byes/", round=number, kind=kind).status_code < 300:
            self.requested_byes[number, entry] = BYES[kind]

    def enter(self, stage, match, number, scores):
        """Enter a game, or correct it. It keeps the players who played it."""
        if stage.eliminates:
            scores = [10 * score + seat for seat, score in enumerate(scores)]
        game = dict(zip(match.games.get(number) or match.present, scores, strict=False))
        body = {"scores": [game.get(entry) for entry in match.seats]}
        if number in match.games:
            body |= self._revision(match, number)
        self.call("PUT", f"matches/{match.id}/games/{number}/", **body)
        match.games[number] = game
        match.disputed.discard(number)

    def _revision(self, match, number):
        saved = self.send("GET", f"matches/{match.id}/games/{number}/")
        return {"revision": saved.json()["revision"]} if saved.status_code == 200 else {}

    def clear(self, match, number):
        revision = self._revision(match, number)["revision"]
        self.call("DELETE", f"matches/{match.id}/games/{number}/?revision={revision}")
        del match.games[number]
        match.disputed.discard(number)

    def forfeit(self, match, absent):
        self.call("POST", f"matches/{match.id}/forfeit/", absent=sorted(absent))
        match.absent = set(absent)

    def dispute(self, match, number):
        path = f"slips/{Match.objects.get(pk=match.id).secret}/games/{number}/dispute/"
        entry = next(iter(match.games[number]))
        if self.send("POST", path, entry=entry, **self._revision(match, number)).status_code < 300:
            match.disputed.add(number)

    def settle_disputes(self):
        for case in self.call("GET", f"events/{self.id}/reports/")["results"]:
            self.call("POST", f"reports/{case['reports'][-1]['id']}/dismiss/")
        for _stage, match in self.matches():
            match.disputed.clear()

    def withdraw(self, entry):
        stage, progress = self.started[-1], self.progress()
        self.call("POST", f"entries/{entry}/withdraw/")
        self.event.left.add(entry)
        unfinished = [match for match in stage.open_matches if entry in match.present]
        if unfinished or progress["rounds_seated"] < progress["rounds_planned"]:
            stage.leavers.add(entry)
        if stage.format == "poker" and stage.in_play and entry in stage.still_in:
            stage.go_out(entry)
        for match in unfinished if stage.format not in ("swiss", "score-list", "drop-in") else ():
            match.absent.add(entry)
        old = self.draft
        self.read_rounds()
        if old and self.draft and old["revision"] != self.draft["revision"]:
            self.read_rounds(new_draft=True)  # a qualifier was replaced

    def enter_late(self):
        name = f"Late {next(_numbers)}"
        return self.send("POST", f"events/{self.id}/entries/", name=name).status_code == 201

    def rule(self, stage, order):
        revision = self.call("GET", f"stages/{stage.id}/")["revision"]
        places = [{"entry": entry, "place": place} for place, entry in enumerate(order, 1)]
        body = {"places": places, "reason": "By lot", "revision": revision}
        ruled = self.send("POST", f"stages/{stage.id}/ties/", **body).status_code < 300
        if ruled:
            others = ([entry for entry in one if entry not in order] for one in stage.rulings)
            stage.rulings = [list(order), *others]
        return ruled

    def _send_and_confirm(self, method, path):
        """Send a request, and confirm it if a 409 says how many results it would remove."""
        response = self.send(method, path)
        if response.status_code == 409:
            results = response.json()["current"]["results"]
            response = self.send(method, f"{path}?results={results}", results=results)
        self.read_rounds()
        return response.status_code < 300

    def take_back(self):
        assert self._send_and_confirm("DELETE", f"rounds/{self.rounds()[-1]['id']}/")

    def repair(self):
        stage = self.started[-1]
        before = {round_.id: round_.entries for round_ in stage.rounds}
        if self._send_and_confirm("POST", f"stages/{stage.id}/repair/"):
            stage.rulings = []
            for round_ in stage.rounds[-1:]:
                round_.excused &= before[round_.id] & round_.entries

    def let_stand(self):
        path = f"events/{self.id}/affected/accept/"
        accepted = self.send("POST", path, reason="Too late").status_code == 200
        for round_, wrong in self.event.wrongly_placed() if accepted else ():
            round_.excused |= wrong
        return accepted

    def award(self):
        return self.send("POST", f"events/{self.id}/medals/award/").status_code < 300

    def reopen(self):
        self.call("POST", f"events/{self.id}/medals/reopen/", reason="A second look")
