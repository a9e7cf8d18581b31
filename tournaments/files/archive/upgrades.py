"""Bringing the tables of an older archive up to date, in place."""

from collections import defaultdict
from functools import cache
from typing import Any

from tournaments.models.format_1 import ruling_groups

Tables = dict[str, dict[str, list]]  # by name: {"fields": [...], "rows": [[...], ...]}


def to_version_2(tables: Tables) -> None:
    _add(tables["olympiad"], joins_uk=False, description="", logo_hash="")
    _add(tables["olympiad"], currency="", fee_cap=None, concession_cap=None)
    _add(tables["olympiad"], language="en", children=False, noindex=False, players_report=True)
    _add(tables["olympiad"], players_check_in=False, players_withdraw=False, players_byes="")
    _add(tables["olympiad"], game_reviews="automatic")
    _add(tables["people"], given_name="", surname="", spellings=[])
    _add(tables["participants"], short_name="", short_name_chosen=False)
    _add(tables["events"], second_phone=False, result_buttons=[], fee="0", concession_fee=None)
    _add(tables["stages"], pools=1, plate=False, replay_final=True)
    _add(tables["stages"], per_game=False, min_games=1, closed=False)
    _add(tables["starters"], pool=0, went_out=None)
    _add(tables["matches"], bracket="")
    _add(tables["seats"], bracket="")
    _add(tables["games"], typed_ruling=False, saved_by=None, saved_at=None, same_phone=False)
    _add(tables["games"], awaits_ruling=False)
    _add(tables["checks"], message_json=None)
    _add(tables["entries"], imported_points=None, waiting_since=None)
    _add(tables["sign_ups"], country="", club="", review="", booking=None, partner="")
    _add(tables["sign_ups"], new_partner=False)
    _add(tables["groups"], field=None, field_values=[], concession=False)
    _add(tables["titles"], repeats=False, kind="pentamind", place_points=[], attendance="0")
    for name, fields in (
        ("overrides", "round entry"),
        ("seat_moves", "round step entry from_table from_seat to_table to_seat breaks"),
        ("custom_fields", "name kind options public asked revision"),
        ("custom_values", "field participant text"),
        ("sign_up_values", "sign_up field text"),
        ("logos", "png"),
        ("announcements", "event text at ends_at"),
        ("rooms", "name tables revision"),
        ("bookings", "participant key_hash name country club born contact custom at revision"),
        ("booked_events", "booking event partner waiting unpaired"),
        ("arrivals", "participant day"),
        ("badges", "participant code"),
        ("concessions", "participant granted"),
        ("extras", "name price on_sale revision"),
        ("purchases", "participant extra quantity price booking"),
        ("payments", "participant number amount method at recorded_by key_hash note"),
        ("prize_lists", "event group amounts by_place revision"),
        ("payouts", "prize_list participant amount method at recorded_by"),
    ):
        tables[name] = {"fields": fields.split(), "rows": []}
    _group_rulings(tables)


def _group_rulings(tables: Tables) -> None:
    stages, logs = _columns(tables["stages"], "event", "number"), defaultdict(list)
    for event, *line in _columns(tables["log"], "event", "text", "values", "entries"):
        logs[event].append(tuple(line))

    @cache
    def groups_in(stage: int) -> dict[int, int]:
        event, number = stages[stage - 1]
        return ruling_groups(logs[event], number)

    table = tables["starters"]
    ruled = _columns(table, "stage", "entry", "ruling")
    table["fields"].append("ruling_group")
    for row, (stage, entry, ruling) in zip(table["rows"], ruled, strict=True):
        row.append(0 if ruling is None else groups_in(stage).get(entry, 0))


def _add(table: dict[str, list], **values: Any) -> None:
    table["fields"] += values
    for row in table["rows"]:
        row += values.values()


def _columns(table: dict[str, list], *names: str) -> list[list]:
    places = [table["fields"].index(name) for name in names]
    return [[row[at] for at in places] for row in table["rows"]]
