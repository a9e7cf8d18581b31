import ast
import copy
import json
import pickle
import re
from pathlib import Path

import pytest
from django.utils import translation

from games import messages, registry
from games.birds.cards import MATERIALS
from games.messages import SENTENCES, Message, Plural, catalogue, from_json, joined, to_json
from tests.support.events import STOPS_EARLY, TWO_TILES

ROOT = Path(__file__).parents[2]


def placeholders(sentence):
    forms = sentence[:2] if isinstance(sentence, Plural) else [sentence]
    return [re.findall(r"%\((\w+)\)[sd]", form) for form in forms]


def uses():
    """Each call such as `sheep_message("no_sheep", hex=...)`: its key, values and file."""
    for path in [*ROOT.glob("games/**/*.py"), *ROOT.glob("tournaments/**/*.py")]:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        prefixes = {
            name.name: name.name.removesuffix("_message")
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom) and node.module.endswith(".sentences")
            for name in node.names
        }
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in prefixes:
                first = call.args[0]
                names = MATERIALS if ast.unparse(first) == "card.material" else [first.value]
                for name in names:
                    yield f"{prefixes[call.func.id]}.{name}", {k.arg for k in call.keywords}, path


def test_every_key_in_use_is_defined_and_is_given_its_values():
    found = list(uses())
    assert len(found) > 150
    for key, given, path in found:
        assert key in SENTENCES, path
        for needed in placeholders(SENTENCES[key]):
            assert set(needed) == given, (key, path)


def test_every_sentence_can_be_filled_in():
    for key, sentence in SENTENCES.items():
        for names in placeholders(sentence):
            # In an archive's nested messages, a repeated placeholder would double at each level.
            assert len(names) == len(set(names)), key
            assert "%" not in Message(key, **dict.fromkeys(names, 2)), key


def test_a_fault_message_is_a_string_with_a_key_and_values():
    fault = registry.verify(STOPS_EARLY.format("Ada", "Ben")).fault.message
    reason = {"key": "sheep.stops_short", "values": {"stop": "a2"}}
    values = {"player": 2, "move": "d2-b2:8", "reason": reason}
    for kept in (fault, copy.deepcopy(fault), pickle.loads(pickle.dumps(fault))):
        assert kept == (
            "Player 2 cannot play d2-b2:8: sheep slide as far as they can, so these go on to a2."
        )
        assert to_json(kept) == {"key": "sheep.illegal_move", "values": values}


def test_a_name_typed_among_the_moves_stays_out_of_the_values():
    fault = registry.verify(TWO_TILES.format("Ada", "Ben") + "Ada").fault.message
    assert to_json(fault) == {"key": "sheep.not_an_action", "values": {"text": "“…”"}}


def test_a_stored_message_follows_a_rewording(monkeypatch):
    stored = json.dumps(to_json(joined("space", ["Hm.", Message("sheep.no_sheep", hex="c4")])))
    monkeypatch.setitem(SENTENCES, "sheep.no_sheep", "%(hex)s is empty.")
    assert from_json(json.loads(stored), "as written") == "Hm. c4 is empty."


def test_plurals_come_from_the_sites_translations(monkeypatch):
    monkeypatch.setattr(messages, "SENTENCES", {})
    # Django itself translates this sentence.
    message = catalogue("test", age=Plural("%(num)d year", "%(num)d years", "num"))
    stored = [to_json(message("age", num=number)) for number in (1, 3)]
    assert [from_json(each, "") for each in stored] == ["1 year", "3 years"]
    with translation.override("de"):
        assert [from_json(each, "") for each in stored] == ["1 Jahr", "3 Jahre"]


@pytest.mark.parametrize(
    "stored",
    [
        None,
        "sheep.no_sheep",
        {"key": "chess.castling", "values": {}},
        {"key": ["sheep.no_sheep"], "values": {}},
        {"key": "sheep.no_sheep"},
        {"key": "sheep.no_sheep", "values": []},
        {"key": "sheep.no_sheep", "values": {}},
        {"key": "sheep.no_sheep", "values": {"hex": None}},
        {"key": "sheep.no_sheep", "values": {"hex": {"key": "chess.castling", "values": {}}}},
        {"key": "sheep.tile_count", "values": {"most": "many"}},
        {"key": "sheep.other_tile_count", "values": {"found": "some", "set": 2}},
    ],
)
def test_a_damaged_or_unknown_message_falls_back_to_its_stored_text(stored):
    assert from_json(stored, "as written") == "as written"
