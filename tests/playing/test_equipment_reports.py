"""A finished report on a pasture or deck stays until something that it depends on changes."""

import pytest

from tests.support.playing import SMALL_DECK, STRIP_TILES, one_table
from tournaments.events.services import events
from tournaments.playing.services import analyses, equipment


@pytest.mark.parametrize(
    ("game", "text", "kind", "no_rule", "rule"),
    [
        ("battle-sheep", STRIP_TILES, "fairness", {"holes": False}, {"herd_rule": False}),
        ("angry-birds", SMALL_DECK, "report", {"deck_size": 20}, {"turnover": True}),
    ],
    ids=["pasture", "deck"],
)
def test_a_report_goes_only_with_a_rule_of_play(
    owner, web, checked, game, text, kind, no_rule, rule
):
    event, _match = one_table(owner, game)
    kit = equipment.create_kit(owner, event, "Ours", text)
    with checked():
        report = analyses.analyse_equipment(owner, event, kit, kind, 1)

    def reports():
        return web.get(f"/events/{event.pk}/kits/{kit.pk}/").text.count("95% interval")

    def change(options):
        event.refresh_from_db()
        events.change_event(owner, event, event.revision, options=event.options | options)

    change(no_rule)
    assert reports() == 1
    for choice in (kit.pk, 0):  # "Play with this one", then "Stop using"
        event.refresh_from_db()
        web.post(f"/events/{event.pk}/kit/", {"kit": choice, "revision": event.revision})
        event.refresh_from_db()
        assert (event.kit_id or 0, reports()) == (choice, 1)
    assert analyses.analyse_equipment(owner, event, kit, kind, 1) == report
    change(rule)
    assert reports() == 0
