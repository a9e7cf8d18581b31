"""Built-in presets, an organiser's own, and editing an event's result buttons."""

import pytest
from django.utils import timezone

from tests.files.sheets import upload
from tests.support.by_api import ApiEvent
from tests.support.events import api_as, appoint, make_event, play, seat, table
from tests.support.pages import as_shown, url
from tournaments.core.errors import Refused
from tournaments.core.log import log_lines
from tournaments.events.services import events, olympiads, planning, presets
from tournaments.models import Event, Stage
from tournaments.models.presets import Preset
from tournaments.people.services.preset_traces import replace_in_presets
from tournaments.rules.presets import built_in_presets

CHESS = [
    {"label": "1–0", "scores": ["1", "0"]},
    {"label": "½–½", "scores": ["0.5", "0.5"]},
    {"label": "0–1", "scores": ["0", "1"]},
]
WIN = {"label": "Win", "places": [1, 2]}


@pytest.fixture
def club(owner):
    return olympiads.create_olympiad(owner, name="Club night")


def newest():
    stage = Stage.objects.latest("id")
    return stage.event, stage


def submit(web, club, game, **typed):
    """Sends the New event page as a browser without JavaScript would."""
    page = url("new-event", club)
    values = as_shown(web.get(page).context["form"]) | {"game": game} | typed
    return web.post(page, {key: value for key, value in values.items() if value is not False})


def create(api, club, **body):
    return api.post("/api/v1/events/", {"olympiad": club.pk, **body}, format="json")


@pytest.mark.parametrize("preset", [preset.key for preset in built_in_presets()])
def test_each_built_in_preset_is_the_same_on_the_page_and_in_the_api(web, api, club, preset):
    assert submit(web, club, f"preset:{preset}").status_code == 302
    assert create(api, club, preset=preset).status_code == 201
    made = api.get(f"/api/v1/olympiads/{club.pk}/events/").json()["results"]
    for event in made:
        del event["id"], event["stages"][0]["id"], event["stages"][0]["seed"]
    assert made[0] == made[1]
    assert made[0]["stages"][0]["point_system"] == "games"


def test_the_list_has_the_two_games_then_presets_then_any_other_game(web, owner, club):
    presets.save_preset(owner, make_event(owner, 0), "Blitz")
    form = web.get(url("new-event", club)).context["form"]
    values, labels = zip(*form.fields["game"].choices, strict=True)
    assert values[:3] == ("battle-sheep", "angry-birds", "preset:chess")
    assert labels[-2:] == ("Blitz (yours)", "Any other game")
    assert form["game"].value() == "battle-sheep"


def test_without_a_script_a_preset_fills_the_untouched_fields(web, club):
    submit(web, club, "preset:chess", games_per_match=2)
    event, stage = newest()
    assert (event.name, event.game, event.result_buttons) == ("Chess", "generic", CHESS)
    assert (stage.format, stage.games_per_match) == ("swiss", 2)
    assert stage.tiebreaks[:3] == ["buchholz-cut-1", "buchholz", "sonneborn-berger"]
    submit(web, club, "preset:eurogame")
    assert (newest()[1].table_size, newest()[0].category) == (4, "Eurogames")


@pytest.mark.parametrize(("typed", "target"), [("0", 5), ("7", 7), ("", 0)])
def test_the_length_of_a_backgammon_match(web, club, typed, target):
    submit(web, club, "preset:backgammon", **{"generic-target": typed})
    assert newest()[0].options["target"] == target


def test_once_the_fields_are_filled_in_even_a_usual_value_wins(web, club):
    submit(web, club, "preset:eurogame", **{"filled-for": "preset:eurogame"})
    assert (newest()[1].format, newest()[1].table_size) == ("round-robin", 2)


def test_a_refused_form_shows_the_presets_values_until_another_game_is_chosen(web, club):
    form = submit(web, club, "preset:eurogame", games_per_match=99).context["form"]
    assert (form["format"].value(), form["table_size"].value()) == ("swiss", "4")
    web.post(url("new-event", club), as_shown(form) | {"game": "generic", "games_per_match": 3})
    event, stage = newest()
    assert (event.category, stage.format, stage.table_size) == ("", "round-robin", 2)


def test_explicit_keys_win_in_the_api(api, club):
    body = {"name": "Doubles", "format": "knockout", "options": {"lowest_wins": True}}
    made = create(api, club, preset="backgammon", **body).json()
    assert (made["name"], made["stages"][0]["format"]) == ("Doubles", "knockout")
    assert made["options"] == {"lowest_wins": True, "target": 5}
    assert create(api, club, preset="chess", result_buttons=[]).json()["result_buttons"] == []
    assert create(api, club).json()["fields"].keys() == {"name", "game"}
    assert "chess, draughts" in create(api, club, preset="tag").json()["fields"]["preset"][0]


def test_another_format_leaves_out_what_belonged_to_the_presets(owner, club):
    swiss = make_event(owner, 0, format="swiss", rounds_planned=2, table_size=4)
    key = presets.save_preset(owner, swiss, "Short").key
    presets.create_event(owner, club, key, format="round-robin", table_size=2)
    stage = newest()[1]
    assert stage.rounds_planned is None
    assert stage.tiebreaks == ["head-to-head", "spread", "sonneborn-berger"]
    key = presets.save_preset(owner, make_event(owner, 0, format="score-list"), "Quiz").key
    presets.create_event(owner, club, key, format="swiss")
    assert newest()[1].table_size == 2


def test_scrabble_ranks_by_wins_and_then_the_spread_of_all_games(owner, club):
    settings = next(one for one in built_in_presets() if one.key == "scrabble").settings
    event = make_event(owner, 4, club, **settings)
    first, second = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    play(first, 400, 390)
    play(second, 450, 300)
    assert table(event) == [(1, "Cy", 1), (2, "Ada", 1), (3, "Ben", 0), (4, "Di", 0)]


def test_an_own_preset_repeats_the_event_but_for_its_name_and_seed(web, api, owner, club):
    shape = {"format": "swiss", "rounds_planned": 4, "point_system": "match", "factor": "0.95"}
    options = {"tiles": 4, "herd_rule": False}
    event = make_event(owner, 0, club, game="battle-sheep", options=options, **shape)
    events.change_event(owner, event, 1, result_buttons=[WIN])
    Event.objects.update(awarded_at=timezone.now())
    web.post(url("save-preset", event), {"name": "Sheep night"})
    Event.objects.update(awarded_at=None)
    assert log_lines(club.changes.all())[0].text == "Saved the settings of Open as a preset."
    own = api.get("/api/v1/presets/").json()["results"][-1]
    assert (own["own"], own["settings"]["rounds"], own["settings"]["factor"]) == (True, 4, 0.95)
    submit(web, club, f"preset:{own['key']}")
    old, new = api.get(f"/api/v1/olympiads/{club.pk}/events/").json()["results"]
    assert new["name"] == "Sheep night"
    assert {key for key in old if old[key] != new[key]} == {"id", "name", "revision", "stages"}
    old, new = old["stages"][0], new["stages"][0]
    assert {key for key in old if old[key] != new[key]} == {"id", "seed"}


def test_a_name_is_replaced_only_on_request(web, api, owner):
    first, second = make_event(owner, 0), make_event(owner, 0, format="swiss")
    for _twice in range(2):
        assert api.post(f"/api/v1/events/{first.pk}/preset/", {"name": "Blitz"}).status_code == 201
    assert api.post(f"/api/v1/events/{second.pk}/preset/", {"name": "blitz"}).status_code == 409
    assert "already have" in web.post(url("save-preset", second), {"name": "Blitz"}).text
    assert Preset.objects.get().settings["format"] == "round-robin"
    web.post(url("save-preset", second), {"name": "Blitz", "replace": "on"})
    assert Preset.objects.get().settings["format"] == "swiss"


def test_the_limit_allows_replacing_and_deleting(web, owner, club, django_assert_num_queries):
    event = make_event(owner, 0)
    keys = [presets.save_preset(owner, event, f"No. {n}").key for n in range(30)]
    with pytest.raises(Refused, match="up to 30"):
        presets.save_preset(owner, event, "One more")
    with django_assert_num_queries(1):
        assert all(preset.summary for preset in presets.presets_for(owner))
    presets.save_preset(owner, event, "No. 3", replace=True)
    assert "is deleted" in web.post("/account/presets/", {"delete": keys[0]}, follow=True).text
    presets.save_preset(owner, event, "One more")


def test_nobody_else_sees_uses_or_deletes_a_preset(api, client, owner, club):
    event = make_event(owner, 0, club)
    key = presets.save_preset(owner, event, "Secret").key
    other = api_as(appoint(club, "owner"))
    assert "Secret" not in other.get("/api/v1/presets/").text + client.get("/api/v1/presets/").text
    assert create(other, club, preset=key).status_code == 400
    assert other.delete(f"/api/v1/presets/{key}/").status_code == 404
    arbiter = api_as(appoint(club, "arbiter"))
    assert arbiter.post(f"/api/v1/events/{event.pk}/preset/", {"name": "A"}).status_code == 403
    assert api.delete("/api/v1/presets/chess/").status_code == 404
    assert api.delete(f"/api/v1/presets/{key}/").status_code == 204
    assert not Preset.objects.exists()


@pytest.mark.parametrize(
    ("outdated", "words"),
    [
        ({"luck": 1}, "“luck”"),
        ({"game": "dice"}, "“dice”"),
        ({"format": "ladder"}, "“ladder”"),
        ({"tiebreaks": ["age"]}, "“age”"),
        ({"options": {"jokers": 2}}, "“jokers”"),
        ({"bye": "double"}, "double"),
    ],
)
def test_an_outdated_preset_says_what_is_wrong(web, api, owner, club, outdated, words):
    key = presets.save_preset(owner, make_event(owner, 0), "Old").key
    Preset.objects.update(settings=Preset.objects.get().settings | outdated)
    on_the_page = submit(web, club, f"preset:{key}").context["form"].non_field_errors()[0]
    for message in (on_the_page, create(api, club, preset=key).json()["detail"]):
        assert message.startswith("The preset “Old” cannot be used") and words in message
    assert not club.events.exists()
    assert web.get("/account/presets/").status_code == 200


def test_a_name_is_removed_from_the_owners_presets(owner, club):
    buttons = [WIN | {"label": "Zoë Li"}, {"label": "Anonymous (1)", "places": [2, 1]}]
    event = make_event(owner, 0, club, result_buttons=buttons)
    for name in ("Zoë Li cup", "Anonymous (1) cup"):
        presets.save_preset(owner, event, name)
    replace_in_presets([club.pk], lambda text: text.replace("Zoë Li", "Anonymous (1)"))
    assert [one.name for one in Preset.objects.all()] == [
        "Anonymous (1) cup",
        "Anonymous (1) cup 2",
    ]
    labels = [button["label"] for button in Preset.objects.first().settings["result_buttons"]]
    assert labels == ["Anonymous (1) 2", "Anonymous (1)"]


def test_anonymising_reaches_the_owners_presets(api, owner, club):
    presets.save_preset(owner, make_event(owner, ["Zoë Quill", "Ben"], club), "Zoë Quill cup")
    api.post(f"/api/v1/people/{club.participants.get(person__name='Zoë Quill').pk}/anonymise/")
    assert Preset.objects.get().name == "Anonymous (1) cup"


def test_a_name_on_an_events_button_is_listed_for_the_owner(api, owner, club):
    make_event(owner, ["Zoë Quill", "Ben"], club, result_buttons=[WIN | {"label": "Quill wins"}])
    zoe = club.participants.get(person__name="Zoë Quill")
    (leftover,) = api.post(f"/api/v1/people/{zoe.pk}/anonymise/").json()["leftovers"]
    assert (leftover["texts"], leftover["replaceable"]) == (["Quill wins"], False)


def edit(web, event, **typed):
    page = url("event-settings", event)
    values = as_shown(web.get(page).context["form"]) | typed
    return web.post(page, {key: value for key, value in values.items() if value is not False})


def test_buttons_are_edited_as_lines_and_copied_with_the_event(web, owner):
    event = make_event(owner, 0)
    edit(
        web, event, result_buttons="1–0\r\n\r\n½–½ = ½, 0,5\r\n0–1=0:1\r\nWin = Seat 1\r\n= = -2 -2"
    )
    event.refresh_from_db()
    assert event.result_buttons == [*CHESS, WIN, {"label": "=", "scores": ["-2", "-2"]}]
    page = web.get(url("event-settings", event)).text
    assert "1–0 = 1 0\n½–½ = 0.5 0.5\n0–1 = 0 1\nWin = seat 1\n= = -2 -2" in page
    assert planning.copy_event(owner, event, "Again").result_buttons == event.result_buttons


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"result_buttons": "White wins"}, "“White wins” is not"),
        ({"result_buttons": "Big = 1,000 0"}, "is not a label"),
        ({"result_buttons": "= 1 0"}, "Button 1 needs a label"),
        ({"result_buttons": "A = 1 0\nA = 0 1"}, "different label"),
        ({"result_buttons": "\n".join(f"{n}–0" for n in range(9))}, "up to 8"),
        ({"result_buttons": "1–0", "generic-target": 5}, "“1–0” gives a result that is not"),
    ],
)
def test_bad_buttons_are_refused_and_stay_as_typed(web, owner, typed, words):
    form = edit(web, make_event(owner, 0), **typed).context["form"]
    assert words in form.errors["result_buttons"][0]
    assert form["result_buttons"].value() == typed["result_buttons"]
    assert Event.objects.get().result_buttons == []


def test_buttons_in_the_api(api, owner):
    def patch(event, **body):
        event.refresh_from_db()
        body["revision"] = event.revision
        return api.patch(f"/api/v1/events/{event.pk}/", body, format="json")

    event, buttons = make_event(owner, 0), [{"label": "½–½", "scores": [0.5, 0.5]}, WIN]
    assert patch(event, result_buttons=buttons).json()["result_buttons"] == buttons
    assert Event.objects.get().result_buttons == [CHESS[1], WIN]
    assert "not possible" in patch(event, options={"target": 3}).json()["detail"]
    for bad in ({"label": "A"}, {"places": [1, 2]}, {"label": "A", "places": [2, 2]}, "1-0"):
        assert patch(event, result_buttons=[bad]).status_code == 400
    sheep = make_event(owner, 0, game="battle-sheep")
    assert "1 to 16" in patch(sheep, result_buttons=buttons).json()["detail"]


def test_an_imported_one_nil_in_backgammon_says_only_who_won(api):
    event = ApiEvent(api, 2, preset="backgammon")
    (match,) = event.seat(tables=[list(event.ids.values())])["matches"]
    upload(api, f"events/{event.id}/results", "Round,Player 1,Player 2,Result\n1,Ada,Ben,0-1\n")
    saved = event.call("GET", f"matches/{match['id']}/games/1/")
    assert (saved["places"], saved["scores"]) == ([2, 1], None)
