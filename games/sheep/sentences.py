"""Stored messages for Battle Sheep: errors in records and scores, and notes on adjudications."""

from games.messages import catalogue, ngettext_lazy
from games.messages import gettext_noop as _

sheep_message = catalogue(
    "sheep",
    cannot_start=_("Battle Sheep needs a pasture and two to four players."),
    after_the_end=_("%(move)s comes after the end of the game."),
    time_too_early=_("Time cannot be called until every player has placed their stack."),
    must_move=_("a player who can move must move."),
    illegal_move=_("Player %(player)d cannot play %(move)s: %(reason)s"),
    tags_differ=_("The Board and Tiles tags give different pastures."),
    no_pasture_tag=_("The record has no Board or Tiles tag to give its pasture."),
    must_place_stack=_("they must first put their stack of 16 on a hex of the outer edge."),
    off_pasture=_("%(hex)s is not on the pasture."),
    hex_taken=_("%(hex)s is already taken."),
    not_on_edge=_(
        "a stack must start on the outer edge, and %(hex)s is not on it. The edge of a hole does "
        "not count."
    ),
    already_placed=_(
        "their stack is already on the pasture, so they must move sheep, as in a1-d1:8."
    ),
    no_sheep=_("there are no sheep on %(hex)s."),
    others_sheep=_("it is their turn, but the sheep on %(hex)s belong to Player %(owner)d."),
    none_moved=_("at least one sheep must move."),
    none_left=_("at least one sheep must stay behind, and %(hex)s has only %(height)d."),
    no_distance=_("sheep must move at least one hex."),
    not_straight=_("sheep move in a straight line, and none leads from %(origin)s to %(target)s."),
    stops_short=_("sheep slide as far as they can, so these go on to %(stop)s."),
    joins_stack=_("sheep cannot join the stack on %(target)s."),
    jumps_stack=_("sheep cannot jump over the stack on %(beyond)s."),
    jumps_gap=_("sheep cannot jump the gap in the pasture next to %(stop)s."),
    not_a_hex=_("%(text)s is not a hex. A hex is a column letter and a row number, as in c4."),
    not_an_action=_(
        "%(text)s is not an action. Write a starting hex as a1 and a move as a1-d1:8, or write "
        "pass, resign or time."
    ),
    not_a_move=_("Only a move of sheep can be tried."),
    hex_twice=_("The pasture lists %(hex)s twice."),
    cut_off=_("The pasture must be in one piece, but %(hex)s is cut off from the rest."),
    not_tiles=_("These %(hexes)d hexes do not divide into diamond tiles of four."),
    no_hexes=_("The pasture has no hexes."),
    tile_count=_("A pasture has 1 to %(most)d tiles."),
    too_many_hexes=_("A pasture can have at most %(most)d hexes."),
    not_a_diamond=_("Tile %(number)d (%(hexes)s) is not a diamond of four hexes."),
    tile_overlaps=_("Tile %(number)d (%(hexes)s) overlaps an earlier tile."),
    tile_apart=_("Tile %(number)d (%(hexes)s) does not touch the tiles laid before it."),
    score_range=_("A player holds a whole number of hexes, %(least)d to %(most)d."),
    score_total=_("The hexes add up to %(total)d, but the pasture has only %(size)d."),
    herds_needed=_("There is a tie on hexes: enter the largest herd of each tied player."),
    unreadable_pasture=_("The pasture set for this game cannot be read."),
    other_pasture=_("The game was played on another pasture than the one set."),
    other_tile_count=ngettext_lazy(
        "The pasture has %(found)d tile, but this event plays with %(set)d.",
        "The pasture has %(found)d tiles, but this event plays with %(set)d.",
        "found",
    ),
    has_hole=_("The pasture has a hole, but this event plays without holes."),
    pasture_not_kept=_("A match must use one pasture, but an earlier game used a different one."),
    herd_count=_("Give one herd for each player, or none at all."),
    herd_range=_("A largest herd is between 1 and the player's hexes, here %(hexes)d."),
    already_over=_("The game was already over, so this is its final count."),
    estimate_out_of_time=_("This is an estimate: there was not enough time to prove the result."),
    estimate_many_players=_(
        "This is an estimate: the hexes that each player is sure of do not settle the places."
    ),
    tie_proven=_(
        "The tie on hexes is proven, but the tie-break is not: the herds come from one line of "
        "best play, and another line may give different herds."
    ),
    herds_proven=_(
        "This is proven: best play leaves the hexes level, and the largest herds give these places."
    ),
    winner_proven=_(
        "The winner is proven: they win whatever the other player does. The hexes are an estimate."
    ),
    places_settled=_(
        "The places are proven: each player is sure of more hexes than those below them could get. "
        "The hexes are an estimate."
    ),
    hexes_settled=_("This is proven: each player is sure of these hexes, and nobody can get more."),
    margin_proven=_(
        "This is proven: with best play, neither player can do better than this margin."
    ),
    flocks_parted=_(  # in stored adjudications
        "This is proven: no two players can reach the same hex, and nobody can hold more hexes."
    ),
)
