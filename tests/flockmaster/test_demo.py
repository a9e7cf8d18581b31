from flockmaster.demo import make_demo
from tournaments.models import Check, Olympiad


def test_the_demo_has_both_games_with_records_and_one_flagged_result(db):
    demo = make_demo()
    assert "made-up" in demo.name
    assert {"battle-sheep", "angry-birds"} <= set(demo.events.values_list("game", flat=True))
    assert Check.objects.flagged().get().action == 7
    assert Check.objects.filter(status="verified").count() > 30
    assert not Check.objects.filter(status="pending").exists()
    assert make_demo() == Olympiad.objects.get()
