"""The formats that come with the site, in the order in which forms list them."""

from tournaments.rules.formats.double_elimination import DoubleElimination
from tournaments.rules.formats.drop_in import DropIn
from tournaments.rules.formats.final import Final
from tournaments.rules.formats.knockout import Knockout
from tournaments.rules.formats.plate import KnockoutWithPlate
from tournaments.rules.formats.poker import Poker
from tournaments.rules.formats.pools import RoundRobinPools, SwissPools
from tournaments.rules.formats.registry import register
from tournaments.rules.formats.round_robin import RoundRobin
from tournaments.rules.formats.score_list import ScoreList
from tournaments.rules.formats.swiss import Swiss

register(RoundRobin(with_pools=RoundRobinPools()))
register(Swiss(with_pools=SwissPools()))
register(Knockout(with_plate=KnockoutWithPlate()))
register(DoubleElimination())
register(Final())
register(ScoreList())
register(DropIn())
register(Poker())
