from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.by_api import ApiEvent
from tests.support.pages import text
from tests.support.rounds import logged
from tournaments.awards.queries.outcomes import outcome_of
from tournaments.models import Event


class Poker(ApiEvent):
    def __init__(self, api, players, **settings):
        super().__init__(api, players, **{"format": "poker", "table_size": 4} | settings)
        self.round = self.seat()

    def out(self, name, **body):
        return self.call("POST", f"entries/{self.ids[name]}/out/", **body)

    def undo(self, name):
        return self.call("DELETE", f"entries/{self.ids[name]}/out/")

    def chairs(self):
        tables = self.call("GET", f"stages/{self.stage}/poker/")["tables"]
        return {
            self.named([one["entry"]])[0]: (table["table"], one["seat"])
            for table in tables
            for one in table["players"]
        }

    def at(self, table):
        return [name for name, chair in self.chairs().items() if chair[0] == table]

    def sizes(self):
        return sorted(
            len(m["seats"]) for m in self.call("GET", f"rounds/{self.round['id']}/")["matches"]
        )


def test_the_order_is_the_reverse_of_going_out(api):
    event = Poker(api, 6)
    assert event.sizes() == [3, 3]
    for name in ("Cy", "Ada", "Flo"):
        event.out(name)
    event.out("Ben", together=True)
    assert not event.get("progress")["finished"]
    assert event.send("POST", f"events/{event.id}/medals/award/").status_code == 400
    event.out("Eve")
    assert event.ranks() == {"Di": 1, "Eve": 2, "Ben": 3, "Flo": 3, "Ada": 5, "Cy": 6}
    assert "who has won" in event.refusal("POST", f"entries/{event.ids['Di']}/out/")
    assert event.award() == {"Di": "gold", "Eve": "silver", "Ben": "bronze", "Flo": "bronze"}
    positions = [one.position for one in outcome_of(Event.objects.get()).order]
    assert positions == [1, 2, 3.5, 3.5, 5, 6]


def test_tables_are_of_nine_unless_told_otherwise(api):
    assert [len(m["seats"]) for m in ApiEvent(api, 19, format="poker").seat()["matches"]] == [
        7,
        6,
        6,
    ]


def test_a_second_tap_changes_nothing(api):
    event = Poker(api, 6)
    assert event.out("Ada") == event.out("Ada")
    event.out("Ben")
    assert event.out("Ada")["out"] == [
        {"entry": event.ids["Ben"], "place": 5},
        {"entry": event.ids["Ada"], "place": 6},
    ]


def test_the_desk_says_who_moves_where_and_when_a_table_breaks(api, web):
    event = Poker(api, 5)
    gone, mover = event.at(2)
    page = text(web.post(f"/events/{event.id}/poker/", {"out": event.ids[gone]}, follow=True))
    assert f"{gone} is out. Table 2 breaks." in page
    assert f"{mover} moves from table 2 to table 1, seat 4" in page
    assert logged(Event.objects.get())[-3:] == [
        f"{gone} went out.",
        "Table 2 broke.",
        f"{mover} was sent to table 1, seat 4.",
    ]


def test_undoing_puts_everyone_back_in_their_seats(api):
    event = Poker(api, 9)
    before, names = event.chairs(), [*event.at(3)[:2], *event.at(1)]
    for name in names:
        event.out(name)
    assert event.sizes() == [4]
    for name in reversed(names):
        event.undo(name)
    assert event.chairs() == before
    assert set(event.ranks().values()) == {1}


def test_an_early_mistake_is_undone_without_disturbing_the_later_places(api):
    event = Poker(api, 7)
    for name in ("Ada", "Ben", "Cy"):
        event.out(name)
    event.undo("Ada")
    assert event.sizes() == [2, 3]
    assert (event.ranks()["Ada"], event.ranks()["Cy"], event.ranks()["Ben"]) == (1, 6, 7)


def test_undoing_the_last_one_opens_the_game_again(api):
    event = Poker(api, 2)
    event.out("Ada")
    assert event.get("progress")["finished"]
    event.undo("Ada")
    assert not event.get("progress")["finished"]


def test_the_wrong_player_is_swapped_for_the_right_one(api, web):
    event = Poker(api, 4)
    event.out("Ada")
    event.out("Cy")
    chair = event.chairs()["Ben"]
    web.post(f"/rounds/{event.round['id']}/poker/swap/", {"first": "ada", "second": "Ben"})
    assert event.ranks() == {"Ada": 1, "Di": 1, "Cy": 3, "Ben": 4}
    assert event.chairs()["Ada"] == chair


def test_a_shared_place_can_be_separated(api):
    event = Poker(api, 5)
    assert "Nobody went out before" in event.refusal(
        "POST", f"entries/{event.ids['Ada']}/out/", together=True
    )
    assert set(event.ranks().values()) == {1}
    event.out("Ada")
    event.out("Ben", together=True)
    event.out("Cy")
    event.out("Ben", together=False)
    assert event.ranks() == {"Di": 1, "Eve": 1, "Cy": 3, "Ben": 4, "Ada": 5}


def test_a_late_entry_gets_a_seat_only_when_the_arbiter_says(api):
    event = Poker(api, 8)
    event.enter("Zed", "Yan")
    event.out("Ada")
    assert "Zed" not in event.ranks()
    assert event.seat()["id"] == event.round["id"]
    assert event.sizes() == [3, 3, 3]
    assert event.ranks()["Zed"] == 1
    event.refusal("POST", f"events/{event.id}/rounds/")


def test_a_leaver_goes_out_at_that_moment(api):
    event = Poker(api, 5)
    event.out("Ada")
    event.call("POST", f"entries/{event.ids['Ben']}/withdraw/")
    rows = event.get("standings")["rows"]
    assert [(row["name"], row["withdrawn"]) for row in rows[3:]] == [("Ben", True), ("Ada", False)]
    assert "Bring them back" in event.refusal("DELETE", f"entries/{event.ids['Ben']}/out/")
    event.call("POST", f"entries/{event.ids['Ben']}/return/")
    event.undo("Ben")
    assert event.sizes() == [4]


def test_those_who_forfeit_come_last_and_did_not_take_part(api):
    event = Poker(api, 5)
    first = event.at(1)[0]
    match = event.round["matches"][1]
    event.call("POST", f"matches/{match['id']}/forfeit/", absent=match["seats"])
    event.out(first)
    assert event.ranks()[first] == 3
    assert [one.took_part for one in outcome_of(Event.objects.get()).order] == [1, 1, 1, 0, 0]


def test_a_table_takes_no_result_and_cannot_be_ended(api):
    event = Poker(api, 2)
    path = f"matches/{event.round['matches'][0]['id']}/"
    assert "no games to enter" in event.refusal("PUT", f"{path}games/1/", scores=[1, 0])
    assert "no games to enter" in event.refusal("POST", f"{path}end/")


def test_only_poker_has_going_out(api):
    event = ApiEvent(api, 2, format="swiss")
    assert "only in poker" in event.refusal("POST", f"entries/{event.ids['Ada']}/out/")
    event = ApiEvent(api, 2, format="poker")
    assert "not been drawn" in event.refusal("POST", f"entries/{event.ids['Ada']}/out/")


def test_every_table_has_a_number_however_few_its_players_or_the_sets(api):
    event = Poker(api, 5, table_size=2, sets=1, first_table=7, skipped_tables=[8])
    assert {table for table, _seat in event.chairs().values()} == {7, 9, 10}


def test_taking_the_draw_back_warns_of_the_order_that_is_lost(api):
    event = Poker(api, 4)
    event.out("Ada")
    path = f"rounds/{event.round['id']}/"
    assert event.send("DELETE", path).status_code == 409
    event.call("DELETE", f"{path}?results=1")
    assert "The order of going out was taken back: Ada." in logged(Event.objects.get())
    event.seat()
    assert set(event.ranks().values()) == {1}


def test_going_out_takes_no_more_queries_in_a_large_game(api):
    def queries(players):
        event = Poker(api, players)
        with CaptureQueriesContext(connection) as made:
            event.out("Ada")
        return len(made)

    queries(4)  # the first request loads the token
    assert queries(8) == queries(80)


def test_nobody_comes_back_in_once_the_next_stage_is_seated(api):
    event = ApiEvent(api, 3, format="poker")
    event.call("POST", f"events/{event.id}/stages/", format="final", qualifiers=2)
    event.seat()
    for name in ("Cy", "Ben"):
        event.call("POST", f"entries/{event.ids[name]}/out/")
    event.seat()
    assert "A later stage" in event.refusal("DELETE", f"entries/{event.ids['Ben']}/out/")


def test_undo_on_a_stale_desk_changes_nothing(api, web):
    event = Poker(api, 5)
    event.out("Ada")
    seen = web.get(f"/events/{event.id}/desk/").context["room"].steps[0].number
    event.out("Ben")
    form = {"undo": event.ids["Ada"], "seen": seen}
    assert "nothing was undone" in text(web.post(f"/events/{event.id}/poker/", form, follow=True))
    assert event.ranks()["Ada"] == 5
