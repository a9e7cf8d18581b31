"""The archive's tables and fields. Archives that have been written must stay readable for ever.

To change anything here, raise `VERSION` and add a step to `UPGRADES`.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.db.models import Field, Model

from tournaments import models
from tournaments.files.archive.upgrades import Tables, to_version_2
from tournaments.models import (
    analyses,
    announcements,
    awards,
    column_choices,
    custom_fields,
    fees,
    front_desk,
    invitations,
    jobs,
    olympiads,
    people,
    presets,
    reports,
    rounds,
    schedule,
    submissions,
)
from tournaments.models.fields import MessageDictField
from tournaments.rules.results import Note

NAME = "flockmaster-archive"
VERSION = 2
PART = "olympiad.json"  # inside the zip file

# The step under N turns the tables of version N into those of N + 1, in place.
UPGRADES: dict[int, Callable[[Tables], None]] = {1: to_version_2}


class Table(NamedTuple):
    """Fields have their model's names. A foreign key holds a row's number in its table, from 1."""

    name: str
    model: Any
    within: str  # the lookup that leads to the olympiad
    fields: str

    @property
    def columns(self) -> dict[str, Field]:
        return {name: self.model._meta.get_field(name) for name in self.fields.split()}


_EVENT = "event__olympiad"
_ROUND = f"round__stage__{_EVENT}"

# Each table comes after those that it links to. Rows are in order of creation.
TABLES = (
    Table(
        "olympiad",
        models.Olympiad,
        "pk",
        "name public time_zone short_names public_top joins_uk description logo_hash currency "
        "fee_cap concession_cap language children noindex players_report players_check_in "
        "players_withdraw players_byes game_reviews created_at revision",
    ),
    Table("logos", olympiads.Logo, "olympiad", "png"),
    Table(
        "people",
        models.Person,
        "participations__olympiad",
        "uuid name given_name surname suffix born contact former_names spellings anonymised",
    ),
    Table(
        "participants",
        models.Participant,
        "olympiad",
        "person country club short_name short_name_chosen revision",
    ),
    Table(
        "custom_fields",
        custom_fields.CustomField,
        "olympiad",
        "name kind options public asked revision",
    ),
    Table("custom_values", custom_fields.CustomValue, "field__olympiad", "field participant text"),
    Table("kits", models.Equipment, "olympiad", "game name text frozen revision"),
    Table(
        "events",
        models.Event,
        "olympiad",
        "name game options kit first_table skipped_tables sets round_minutes second_phone "
        "result_buttons discipline category long factor fee concession_fee elsewhere awarded_at "
        "revision",
    ),
    Table(
        "stages",
        models.Stage,
        _EVENT,
        "event number format table_size games_per_match rounds_planned qualifiers double advance "
        "bronze_match clubs_apart pools plate replay_final per_game min_games closed point_system "
        "shared_first match_points place_points bye stop_when_decided tiebreaks seed revision",
    ),
    Table(
        "entries",
        models.Entry,
        _EVENT,
        "event team rating status checked_in fixed_table waiting_since imported_rank "
        "imported_points revision",
    ),
    Table("members", models.Member, _EVENT, "event entry participant"),
    Table(
        "starters",
        models.StageEntry,
        f"stage__{_EVENT}",
        "stage entry seed status ruling ruling_group pool went_out",
    ),
    Table("bye_requests", models.ByeRequest, f"stage__{_EVENT}", "stage entry round_number kind"),
    Table("kept_apart", models.KeptApart, _EVENT, "event first second"),
    Table(
        "penalties", models.Penalty, f"stage__{_EVENT}", "stage entry round_number points reason"
    ),
    Table(
        "rounds",
        models.Round,
        f"stage__{_EVENT}",
        "stage number published closed clock_ends_at warnings basis revision",
    ),
    Table("matches", models.Match, _ROUND, "round table slot bronze bracket ended reasons"),
    Table(
        "seats",
        models.Seat,
        _ROUND,
        "round entry match position absent bye requested bracket from_match from_place",
    ),
    Table("overrides", models.Override, _ROUND, "round entry"),
    Table(
        "seat_moves",
        rounds.SeatMove,
        _ROUND,
        "round step entry from_table from_seat to_table to_seat breaks",
    ),
    Table(
        "games",
        models.Game,
        f"match__{_ROUND}",
        "match number revision record record_seats typed_ruling awaits_ruling saved_by saved_at "
        "same_phone",
    ),
    Table("scores", models.Score, f"seat__{_ROUND}", "game seat place units extras mark"),
    Table(
        "checks",
        models.Check,
        f"game__match__{_ROUND}",
        "game revision status message message_json action accepted_at accepted_by accepted_reason",
    ),
    Table("sessions", schedule.Session, _EVENT, "event starts_at ends_at room title uuid revision"),
    Table("rooms", schedule.Room, "olympiad", "name tables revision"),
    Table(
        "bookings",
        front_desk.Booking,
        "olympiad",
        "participant key_hash name country club born contact custom at revision",
    ),
    Table(
        "booked_events",
        front_desk.BookedEvent,
        "booking__olympiad",
        "booking event partner waiting unpaired",
    ),
    Table("arrivals", front_desk.Arrival, "participant__olympiad", "participant day"),
    Table("badges", front_desk.Badge, "olympiad", "participant code"),
    Table("registrations", schedule.Registration, _EVENT, "event open cap revision"),
    Table(
        "sign_ups",
        schedule.SignUp,
        f"entry__{_EVENT}",
        "entry at born contact country club review newcomer booking partner new_partner",
    ),
    Table("sign_up_values", schedule.SignUpValue, "field__olympiad", "sign_up field text"),
    Table(
        "groups",
        awards.Group,
        "olympiad",
        "name min_age max_age age_on field field_values hand_picked has_medals concession revision",
    ),
    Table("picks", awards.Pick, "group__olympiad", "group participant"),
    Table("awards", awards.Award, _EVENT, "event entry group medal"),
    Table(
        "titles",
        awards.Title,
        "olympiad",
        "name kind main group all_events category formula best per_category long repeats "
        "place_points attendance awarded_at revision",
    ),
    Table("title_events", awards.Title.events.through, "title__olympiad", "title event"),
    Table("title_places", awards.TitlePlace, "title__olympiad", "title participant rank total"),
    Table("title_scores", awards.TitleScore, _EVENT, "place event score left_out"),
    Table("concessions", fees.Concession, "participant__olympiad", "participant granted"),
    Table("extras", fees.Extra, "olympiad", "name price on_sale revision"),
    Table(
        "purchases", fees.Purchase, "extra__olympiad", "participant extra quantity price booking"
    ),
    Table(
        "payments",
        fees.Payment,
        "olympiad",
        "participant number amount method at recorded_by key_hash note",
    ),
    Table("prize_lists", fees.PrizeList, _EVENT, "event group amounts by_place revision"),
    Table(
        "payouts",
        fees.Payout,
        f"prize_list__{_EVENT}",
        "prize_list participant amount method at recorded_by",
    ),
    Table("announcements", announcements.Announcement, "olympiad", "event text at ends_at"),
    Table(
        "log",
        models.Change,
        "olympiad",
        "event actor at text values entries participants before after",
    ),
)
TABLE_OF: dict[Any, str] = {table.model: table.name for table in TABLES}

# JSON fields that hold links. In these, 0 stands for a row that has been removed.
NOTES = {("rounds", "warnings"), ("matches", "reasons")}
LISTS = {("log", "entries"): "entries", ("log", "participants"): "participants"}

# Left out on purpose. Also, a row's `olympiad` or `organiser` is set by the import.
MODELS_LEFT_OUT: set[type[Model]] = {
    models.User,  # only their names are kept
    models.Official,
    invitations.Invitation,
    people.Distinct,  # it only silences a warning of likely duplicates
    people.PersonalLink,  # an archive is passed around, and a link acts as its person
    column_choices.ColumnChoice,  # the organiser's, and not the olympiad's
    presets.Preset,  # likewise
    rounds.ReplacedSlip,  # an import replaces every slip's code
    analyses.Analysis,  # they can be run again
    reports.Report,  # unconfirmed, and tied to the result slips' codes, which an import replaces
    submissions.Submission,
    jobs.Job,
    jobs.FilePart,
}
FIELDS_LEFT_OUT = {
    "olympiad": {"token", "hidden_by"},
    "people": {"key", "given_at"},
    "events": {"token", "rounds_token"},
    "rounds": {"token", "clock_boot", "clock_offset", "slips_address"},
    "matches": {"token", "secret", "needs_slip"},
    "seats": {"changed"},
    "games": {"fingerprint"},  # recomputed from the record
    "checks": {"attempts", "sent_at"},
}


def relinkers(table: Table, ids: Mapping[str, Any]) -> list[tuple[int, Callable]]:
    """Returns the position of each field that holds links, and a function that maps them."""
    found = [_relinker(table.name, *column, ids) for column in table.columns.items()]
    return [(at, relink) for at, relink in enumerate(found) if relink]


def _relinker(table: str, name: str, field: Field, ids: Mapping[str, Any]) -> Callable | None:
    """Returns a function that maps the field's links through `ids`, or None if it has none."""
    if field.related_model in TABLE_OF:
        return ids[TABLE_OF[field.related_model]].get
    if field.related_model is models.User:
        return ids["accounts"].get
    if (table, name) in NOTES:
        entries = ids["entries"]
        return lambda notes: [
            Note(text, tuple(entries.get(e, 0) for e in about)).as_json() for text, about in notes
        ]
    if isinstance(field, MessageDictField):  # it holds no links, but its messages need their keys
        return field.get_prep_value
    if (table, name) in LISTS:
        known = ids[LISTS[table, name]]
        return lambda links: [known.get(link, 0) for link in links]
    return None
