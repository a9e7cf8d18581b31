"""The formats that come with the site, in the order in which forms list them."""

from tournaments.rules.formats.final import Final
from tournaments.rules.formats.knockout import Knockout
from tournaments.rules.formats.registry import register
from tournaments.rules.formats.round_robin import RoundRobin
from tournaments.rules.formats.score_list import ScoreList
from tournaments.rules.formats.swiss import Swiss

register(RoundRobin())
register(Swiss())
register(Knockout())
register(Final())
register(ScoreList())
