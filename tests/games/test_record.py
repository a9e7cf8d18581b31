import pytest

from games import registry
from games.base import Verdict
from games.record import MAX_BYTES, Record, RecordError, decode, rename_players, write
from tests.games.samples import LEVEL_GAME, birds_record, sheep_record

CLEAN = sheep_record(Result="4-4")
CARDS = birds_record("duel power B03 P11 B07\nbuild B03 P11 B07\nduel rarity B10 B01 P02\ntime", 3)
SAVED_AS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "one line": lambda text: text.replace("\n", " "),
    "commas": lambda text: text.replace("]\n", "]").replace("\n", ", "),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("Ada", "Zoë").replace("-", "–").encode("cp1252"),
    "a word processor": lambda t: t.replace(' "', " “").replace('"', "”").replace("-", " – "),
    "hard spaces": lambda text: text.replace(" ", "\xa0").replace("\xa0Sheep", " Sheep"),
    "turn numbers": lambda text: text.replace("\nd", "\n3. d").replace("\na", "\n12.a"),
    "comments": lambda text: text.replace("\n", ' {a [Tag "x"],\nover two lines}\n'),
    "a long comment inside an action": lambda text: text.replace(" P11", " {over\ntwo} P11"),
    "pasted with invisible marks": lambda t: t.replace("1 ", "1\u200b ") + "\u200e\ufeff",
    "a wide keyboard": lambda t: t.replace("-", "\uff0d").replace("b2 ", "b\uff12\u3000"),
    "a tag with a hyphen": lambda text: '[Time-Control "5"]\n' + text,
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(("text", "scores"), [(CLEAN, (4, 4)), (CARDS, (16, 10, 10))])
def test_a_record_reads_the_same_however_it_was_saved(save, text, scores):
    replay = registry.verify(save(text))
    assert (replay.verdict, replay.fault) == (Verdict.VERIFIED, None)
    assert replay.tally.scores == scores


def test_a_long_tag_may_be_wrapped():
    assert registry.verify(CLEAN.replace("d1 a2", "d1\n a2", 1)).verdict == Verdict.VERIFIED


def test_tags_and_actions_have_line_numbers():
    record = Record.parse('[A "x"]\r\n{one\ntwo}\n[B "y"]\n1. a1 b2\n\nc3')
    assert record.tags == (("A", "x", 1), ("B", "y", 4))
    assert record.actions == (("a1", 5), ("b2", 5), ("c3", 7))


def test_writing_back_keeps_unknown_tags_and_the_layout():
    text = sheep_record(Venue="The hall")
    assert Record.parse(text).text == text


@pytest.mark.parametrize("name", ['A "B" C', "back\\", "{x}", '"]', "O'] x", "“a”]", "李 [x]"])
def test_any_name_survives_writing(name):
    assert Record.parse(write([("Player1", name)], [])).players == (name,)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "no Game tag"),
        (sheep_record(Game="Chess"), 1, "“Chess”"),
        (CLEAN.replace('"Ben"]', '"Ben'), 3, "must look like"),
        (CLEAN.replace("Player2", "Player3"), 3, "Player2 tag is missing"),
        (sheep_record(players=1), 1, "2 to 4 players"),
        (sheep_record(Board=None), 1, "no Board or Tiles"),
        (sheep_record(Board="a1 b1 a2 2b"), 4, "“2b” is not a hex"),
        (sheep_record(Result="four all"), 5, "“four all”"),
        (sheep_record("a1 d2\na1>d1"), 7, "“a1>d1” is not an action"),
        (sheep_record("a1 {oops"), 6, "never closed"),
        (CLEAN + CLEAN, 11, "given twice"),
        (birds_record("time", Deck="mine"), 4, "“mine” is not known"),
        (birds_record("time", Deck=None), 1, "no Deck tag"),
        (birds_record("time", Options="turnover jokers"), 5, "“jokers” is not an option"),
        (birds_record("duel speed B01 B02"), 6, "duel power B03 P11"),
        (birds_record("attack B01"), 6, "“attack” is not an action"),
        (b"\x89PNG\r\n\x1a\n\x00", None, "not plain text"),
        (b"\xff\xfe[", None, "not plain text"),
        ("\ud800", None, "not plain text"),
        (CLEAN + "é" * (MAX_BYTES // 2), None, "64 KiB"),
    ],
    ids=lambda value: repr(value)[-20:],
)
def test_an_unreadable_record_is_reported_with_its_cause_and_line(text, line, words):
    replay = registry.verify(text)
    assert (replay.verdict, replay.fault.line) == (Verdict.UNREADABLE, line)
    assert words in replay.fault.message


def test_the_size_limit_is_exact():
    assert len(decode(b" " * MAX_BYTES)) == 65536
    with pytest.raises(RecordError, match="64 KiB"):
        decode(b" " * (MAX_BYTES + 1))


@pytest.mark.parametrize("actions", ["Ada: a1", "a1 ben's", "ADA"])
def test_a_fault_never_repeats_a_name(actions):
    message = registry.verify(sheep_record(actions)).fault.message.lower()
    assert "not an action" in message
    assert "ada" not in message and "ben" not in message


def test_a_fault_never_repeats_a_name_typed_in_full_width_letters():
    wide = "\uff21\uff44\uff41"
    assert "Ada" not in registry.verify(sheep_record(wide, Player1=wide)).fault.message


@pytest.mark.parametrize(
    ("result", "verdict"),
    [("4 – 04", "verified"), ("*", "verified"), ("5-3", "mismatch"), ("4-4-4", "mismatch")],
)
def test_the_result_tag_is_compared_with_the_count(result, verdict):
    replay = registry.verify(sheep_record(Result=result))
    assert (replay.verdict, replay.tally.scores) == (verdict, (4, 4))


def test_an_incomplete_game_is_unfinished_whatever_its_result_tag_says():
    replay = registry.verify(sheep_record(LEVEL_GAME.rpartition(" ")[0], Result="4-4"))
    assert (replay.verdict, replay.tally, replay.fault) == (Verdict.UNFINISHED, None, None)


@pytest.mark.parametrize(
    "tag", ['[Player2 "Ben"]', "[ player2 “Ben” ]", '[Player2 "Ben\nBow"]', '[Player2 "Ben']
)
def test_renaming_changes_one_name_and_nothing_else(tag):
    text = '[Player1 "Ada"]\r\n%s\r\n[Player2Club "Leeds"][Player2-Age "9"]\r\n\r\nA1 {good} ???'
    assert rename_players(text % tag, {1: 'X "\\1"'}) == text % '[Player2 "X \\"\\\\1\\""]'
