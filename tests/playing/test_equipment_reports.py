"""A finished report on a pasture or deck stays until something that it depends on changes."""

import pytest

from tests.support.playing import SMALL_DECK, STRIP_TILES, one_table
from tournaments.events.services import events
from tournaments.playing.services import analyses, equipment


@pytest.mark.parametrize(
    ("game", "text", "kind", "other_option", "rule"),
    [
        ("battle-sheep", STRIP_TILES, "fairness", {"holes": False}, {"herd_rule": False}),
        ("angry-birds", SMALL_DECK, "report", {"deck_size": 20}, {"turnover": True}),
    ],
    ids=["pasture", "deck"],
)
def test_a_report_is_dropped_only_when_a_rule_of_play_changes(
    owner, web, checked, game, text, kind, other_option, rule
):
    event, _match = one_table(owner, game)
    item = equipment.create_equipment(owner, event, "Ours", text)
    with checked():
        report = analyses.analyse_equipment(owner, event, item, kind, 1)

    def reports():
        return web.get(f"/events/{event.pk}/kits/{item.pk}/").text.count("95% interval")

    def change(options):
        event.refresh_from_db()
        events.change_event(owner, event, event.revision, options=event.options | options)

    change(other_option)
    assert reports() == 1
    for choice in (item.pk, 0):  # "Play with this one", then "Stop using"
        event.refresh_from_db()
        web.post(f"/events/{event.pk}/kit/", {"kit": choice, "revision": event.revision})
        event.refresh_from_db()
        assert (event.kit_id or 0, reports()) == (choice, 1)
    assert analyses.analyse_equipment(owner, event, item, kind, 1) == report
    change(rule)
    assert reports() == 0
