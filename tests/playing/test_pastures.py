"""Which pasture each game is played on."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.sheep import Pasture
from tests.support.events import DRAWN, FIVE_THREE, api_as, make_event, seat
from tests.support.playing import COLUMN_TILES, STRIP_TILES, one_table, played, save_record
from tournaments.core.errors import Refused
from tournaments.events.services import stages
from tournaments.models import Equipment, Match, User
from tournaments.playing.services import equipment
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.setups import setup_for
from tournaments.results.services import results

RANDOM = {"pasture": "random", "new_pasture_each_game": False}
OTHER_PASTURE = (
    f'[Game "Battle Sheep"][Player1 "Ben"][Player2 "Ada"][Tiles "{COLUMN_TILES}"] b1 d2 time'
)


def test_a_seeded_pasture_is_the_same_in_every_release(owner):
    # Events store the seed and not the pasture, so these may never change.
    options = {**RANDOM, "new_pasture_each_game": True}
    _event, match = one_table(owner, options=options, seed=2024)
    assert setup_for(match, 1, 2).kit == (
        "g6 h6 f7 g7, f5 e6 f6 e7, e4 f4 d5 e5, g3 h3 g4 h4,"
        " h7 i7 h8 i8, c6 d6 b7 c7, g1 f2 g2 f3, b5 c5 a6 b6"
    )
    assert Pasture.random("2024/1/2", 16, holes=False).text.endswith(
        "k2 l2 k3 l3, b10 a11 b11 a12, k9 l9 k10 l10, n1 m2 n2 m3, l7 m7 k8 l8"
    )
    assert setup_for(match, 2, 2).kit == Pasture.random("2024/1/2", 8).text


def test_a_random_pasture_depends_on_no_id_and_is_kept_for_the_match(owner):
    first, second = (one_table(owner, options=RANDOM, seed=5)[1] for _ in range(2))
    other = one_table(owner, options=RANDOM, seed=6)[1]
    assert setup_for(first, 1, 2).kit == setup_for(second, 3, 2).kit != setup_for(other, 1, 2).kit


@pytest.mark.parametrize(("tiles", "players", "hexes"), [(0, 2, 32), (0, 4, 64), (5, 3, 20)])
def test_a_random_pasture_has_the_size_and_the_holes_set(owner, tiles, players, hexes):
    _event, match = one_table(owner, options={**RANDOM, "tiles": tiles, "holes": False})
    pasture = Pasture.parse(setup_for(match, 1, players).kit)
    assert (len(pasture.hexes), pasture.has_holes) == (hexes, False)


def test_a_game_context_needs_no_query(owner, django_assert_num_queries):
    detail = match_detail(one_table(owner)[1])
    with django_assert_num_queries(0):
        assert detail.game_context(2).setup.kit == ""


def test_a_record_on_another_pasture_than_the_random_one_is_flagged(owner, checked):
    _event, match = one_table(owner, options=RANDOM)
    with checked():
        save_record(match, FIVE_THREE.format("Ada", "Ben"))
    assert played(match).check.message == "The game was played on another pasture than the one set."


@pytest.mark.parametrize(
    ("anew", "second", "status"),
    [
        (False, OTHER_PASTURE, "flagged"),
        (True, OTHER_PASTURE, "verified"),
        (False, DRAWN.format("Ben", "Ada"), "verified"),
    ],
)
def test_players_keep_their_own_pasture_for_the_match(owner, checked, anew, second, status):
    _event, match = one_table(owner, options={"new_pasture_each_game": anew})
    with checked():
        save_record(match, FIVE_THREE.format("Ada", "Ben"))
        save_record(match, second, 2)
    assert (played(match).check.status, played(match, 2).check.status) == ("verified", status)
    assert ("must use one pasture" in played(match, 2).check.message) == (status == "flagged")


def test_the_organiser_draws_a_pasture_and_tables_print_it(owner, web, client):
    event = make_event(owner, 2, game="battle-sheep")
    page = web.post(
        f"/events/{event.pk}/kits/new/",
        {"name": "Strip", "text": "A1 b1 c1 d1 a2 b2 c2 d2"},
        follow=True,
    )
    pasture = Equipment.objects.get()
    assert pasture.text == STRIP_TILES
    assert "Play with this one" in page.text
    web.post(f"/events/{event.pk}/kit/", {"kit": pasture.pk, "revision": event.revision})
    event.refresh_from_db()
    assert (event.kit, event.options["pasture"]) == (pasture, "set")

    match = seat(event)[0]
    client.logout()
    assert "Every game is played on “Strip”" in client.get(f"/events/{event.pk}/about/").text
    assert f"/matches/{match.pk}/games/1/kit/" in client.get(f"/matches/{match.pk}/").text
    diagram = client.get(f"/matches/{match.pk}/games/1/kit/").text
    assert diagram.count('class="hex"') == 8
    assert "<li>c1 d1 c2 d2</li>" in diagram
    assert client.get(f"/matches/{match.pk}/games/2/kit/").status_code == 404


def test_clearing_the_choice_lets_the_players_lay_their_own_pasture(owner):
    event, _match = one_table(owner)
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, "Strip", STRIP_TILES), event.revision
    )
    equipment.use_equipment(owner, event, None, event.revision)
    assert (event.kit, event.options["pasture"]) == (None, "players")


def test_an_invalid_pasture_is_refused_and_stays_in_the_form(owner, web):
    event = make_event(owner, 0, game="battle-sheep")
    page = web.post(
        f"/events/{event.pk}/kits/new/", {"name": "X", "text": "a1 b1 a2 b2, e5 f5 e6 f6"}
    )
    assert "Tile 2 (e5 f5 e6 f6) does not touch" in page.text
    assert "a1 b1 a2 b2, e5 f5 e6 f6</textarea>" in page.text
    assert not Equipment.objects.exists()


def test_the_page_and_the_api_lay_the_same_pasture_from_a_seed(owner, web, api):
    event = make_event(owner, 0, game="battle-sheep")
    body = {"name": "Mine", "seed": "ewe", "options": {"tiles": 3, "holes": False}}
    made = api.post(f"/api/v1/events/{event.pk}/kits/", body).json()
    assert len(Pasture.parse(made["text"]).hexes) == 12
    assert (
        made["text"] in web.get(f"/events/{event.pk}/kits/new/?seed=ewe&battle-sheep-tiles=3").text
    )
    body["options"]["tiles"] = 17
    assert api.post(f"/api/v1/events/{event.pk}/kits/", body).status_code == 400


def test_the_api_tells_a_table_its_pasture_and_who_moves_first(owner, api):
    _event, match = one_table(owner, options={"new_pasture_each_game": False})
    save_record(match, OTHER_PASTURE)
    setup = api.get(f"/api/v1/matches/{match.pk}/games/2/setup/").json()
    assert setup["kit"] == COLUMN_TILES
    assert setup["movers"] == list(match_detail(match).result.seats[::-1])


def test_a_match_that_everyone_forfeited_still_has_its_pages(owner, web):
    _event, match = one_table(owner, options=RANDOM)
    results.set_absent(owner, match, match_detail(match).result.seats)
    for tail in ("", "games/1/sheet/", "games/1/kit/"):
        assert web.get(f"/matches/{match.pk}/{tail}").status_code == 200


def test_an_imported_archive_has_the_same_random_pastures(owner, api):
    event, match = one_table(owner, options={**RANDOM, "new_pasture_each_game": True})
    archive = api.get(f"/api/v1/olympiads/{event.olympiad_id}/archive/").getvalue()
    body = {"file": SimpleUploadedFile("club.zip", archive)}
    api_as(User.objects.create_user("pia")).post(
        "/api/v1/olympiads/import/", body, format="multipart"
    )
    imported = Match.objects.exclude(pk=match.pk).get()
    assert setup_for(imported, 2, 2).kit == setup_for(match, 2, 2).kit != setup_for(match, 1, 2).kit


def test_the_seed_cannot_change_once_pastures_are_made_from_it(owner):
    event, _ = one_table(owner, options={"pasture": "random"})
    with pytest.raises(Refused, match="seed"):
        stages.change_stage(owner, event.stages.get(), 1, seed=7)
