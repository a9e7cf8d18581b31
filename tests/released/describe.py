"""Describes what programs rely on, as JSON. It uses only what every release offers.

To record a release, run this in a checkout of it, with an empty FLOCKMASTER_DATA:

    PYTHONPATH=. python /path/to/describe.py /path/to/tests/released/interface
"""

import inspect
import json
import os
import pkgutil
import sys
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from io import StringIO
from pathlib import Path
from random import Random

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

WORDING = ("description", "summary", "title")


def routes():
    def walk(patterns, prefix):
        for one in patterns:
            if isinstance(one, URLResolver):
                yield from walk(one.url_patterns, prefix + str(one.pattern))
            else:
                yield prefix + str(one.pattern), one.name

    return {route: [name] if name else [] for route, name in walk(get_resolver().url_patterns, "")}


def schema():
    def without_wording(node, is_keys=False):
        if isinstance(node, list):
            return [without_wording(item) for item in node]
        if not isinstance(node, dict):
            return node
        return {
            key: without_wording(value, key == "properties" and not is_keys)
            for key, value in node.items()
            if is_keys or key not in WORDING
        }

    whole = without_wording(json.loads(_client().get("/api/v1/schema/?format=json").content))
    operations = {
        f"{method.upper()} {route}": operation
        for route, methods in whole["paths"].items()
        for method, operation in methods.items()
    }
    return operations | whole["components"]["schemas"]


def commands():
    def options(name):
        parser = load_command_class("flockmaster", name).create_parser("flockmaster", name)
        # argparse has no public list of its arguments.
        return {
            flag: {"takes": action.nargs, "required": action.required, "choices": choices}
            for action in parser._actions
            for flag in action.option_strings or [action.dest]
            for choices in [list(action.choices or ())]
        }

    return {name: options(name) for name, app in get_commands().items() if app == "flockmaster"}


def tasks():
    app = import_module("flockmaster.celery").app
    return {
        name: {
            "queue": app.amqp.router.route({}, name)["queue"].name,
            "arguments": _arguments(task.run),
        }
        for name, task in app.tasks.items()
        if not name.startswith("celery.")
    }


def models():
    return {
        f"{model.__name__} in {model._meta.db_table}": [f.name for f in model._meta.get_fields()]
        for model in apps.get_app_config("tournaments").get_models()
    }


def python_names():
    """Each public name, with its arguments or its members."""
    found = pkgutil.walk_packages(import_module("games").__path__, "games.")
    names = [module.name for module in found if not module.name.startswith("games.sheep.search")]
    names += [f"tournaments.rules.{name}" for name in ("planner", "results", "seating")]
    names.append("tournaments.models")
    return {name: _members(import_module(name)) for name in names}


def _members(module):
    package = module.__name__.split(".")[0]
    names = getattr(module, "__all__", None) or [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (name.isupper() or getattr(value, "__module__", "").startswith(package))
    ]
    return {name: _described(getattr(module, name)) for name in names}


def _described(value):
    if inspect.isfunction(value):
        return _arguments(value)
    if not inspect.isclass(value) or issubclass(value, django.db.models.Model):
        return {}
    ours = [cls for cls in value.__mro__ if cls.__module__.startswith(("games", "tournaments"))]
    return {
        name: _arguments(member) if inspect.isfunction(member) else {}
        for cls in reversed(ours)
        for name, member in (inspect.get_annotations(cls) | dict(vars(cls))).items()
        if name in ("__init__", "__new__") or not name.startswith("_")
    }


def _arguments(function):
    """Each argument's position, or None where it can only be named."""
    return {
        name: None if one.kind in (one.KEYWORD_ONLY, one.VAR_KEYWORD) else position
        for position, (name, one) in enumerate(inspect.signature(function).parameters.items())
        if not name.startswith("_")
    }


def pairings():
    """Each round as "1-4 2-3 / byes", from the rules alone."""
    return {
        f"{name}, {players} at tables of {size}, seed {seed}": _play(name, players, size, seed)
        for name in ("round-robin", "swiss", "knockout")
        for size in (2, 3, 4)
        for players, seed in ((7, 1), (12, 2), (17, 3))
    } | {"swiss, 131 at tables of 2, seed 4": _play("swiss", 131, 2, 4)}


def _play(name, players, size, seed):
    results = import_module("tournaments.rules.results")
    seating = import_module("tournaments.rules.seating")
    stage = results.StageResults(results.Format(name), range(1, players + 1), size)
    wins, chance, rounds = dict.fromkeys(stage.entrants, Fraction(0)), Random(seed), []
    for number in range(1, min(seating.planned_rounds(stage), 6) + 1):
        order = sorted(wins, key=lambda entry: -wins[entry]) if name == "swiss" else list(wins)
        seated = seating.seat_round(stage, seating.Hall(order, wins, seed=seed))
        matches = list(stage.matches)
        for table in seated.tables:
            places = _drawn_places(chance, len(table.seats))
            wins[table.seats[places.index(1)]] += 1
            games = (results.GameResult(1, tuple(places)),)
            matches.append(
                results.MatchResult(len(matches) + 1, number, table.seats, games, slot=table.slot)
            )
        stage = replace(stage, rounds_seated=number, matches=matches)
        stage = replace(stage, byes=[*stage.byes, *seated.byes])
        rounds.append(_written([t.seats for t in seated.tables], [b.entry for b in seated.byes]))
    return "; ".join(rounds)


def pairings_on_the_site():
    """The same through the API, which also orders the players and hands on the stage's seed."""
    printed = StringIO()
    call_command("token", "pinned", stdout=printed)
    client = _client(authorization=f"Token {printed.getvalue().strip()}")

    def send(method, route, **body):
        answer = method(f"/api/v1/{route}", body, "application/json")
        assert answer.status_code < 300, answer.content
        return answer.json()

    olympiad, chance, found = send(client.post, "olympiads/", name="Pinned")["id"], Random(5), {}
    for name, size in (("swiss", 2), ("swiss", 3), ("round-robin", 4), ("knockout", 2)):
        shape = {"game": "generic", "format": name, "table_size": size, "seed": 7}
        event = send(client.post, "events/", olympiad=olympiad, name=f"{name} {size}", **shape)
        route, numbers, rounds = f"events/{event['id']}/", {}, []
        for number in range(1, 8):
            entry = send(
                client.post, f"{route}entries/", name=f"P{number}", rating=number * 3 % 7 + 1
            )
            numbers[entry["id"]] = number
        for _ in range(3):
            seated = send(client.post, f"{route}rounds/")
            for match in seated["matches"]:
                places = _drawn_places(chance, len(match["seats"]))
                send(client.put, f"matches/{match['id']}/games/1/", places=places)
            tables = [map(numbers.get, match["seats"]) for match in seated["matches"]]
            rounds.append(_written(tables, map(numbers.get, seated["byes"])))
        found[event["name"]] = "; ".join(rounds)
    return found


def _drawn_places(chance, seats):
    return sorted(range(1, seats + 1), key=lambda _: chance.random())


def _written(tables, byes):
    seats = " ".join("-".join(map(str, table)) for table in tables)
    return f"{seats} / {' '.join(map(str, byes))}".removesuffix(" / ")


def _client(**headers):
    return import_module("django.test").Client(headers=headers, SERVER_NAME="localhost")


PARTS = (routes, schema, commands, tasks, models, python_names, pairings, pairings_on_the_site)

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "flockmaster.settings"
    django.setup()
    settings.CELERY_TASK_ALWAYS_EAGER = True
    call_command("migrate", verbosity=0)
    for part in PARTS:
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(part().items())]
        Path(sys.argv[1], f"{part.__name__}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
