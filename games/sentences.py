"""Stored messages about errors in a record or a score, for all games."""

from games.messages import catalogue
from games.messages import gettext_noop as _

game_message = catalogue(
    "game",
    open_comment=_("A comment opens with { and is never closed."),
    bad_tag=_('A tag must look like this: [Name "value"].'),
    tag_twice=_("The %(tag)s tag is given twice. A record holds one game."),
    missing_player=_("The Player%(number)d tag is missing."),
    too_long=_("A record can be at most %(size)d KiB."),
    not_text=_("This is not plain text. Save the record as a text file, in UTF-8."),
    no_game_tag=_("This is not a game record: it has no Game tag."),
    other_game=_("This is a record of %(found)s, not of %(game)s."),
    player_count=_("A record names %(least)d to %(most)d players, in tags from Player1 on."),
    bad_result=_("The Result tag says %(value)s. It should give each score, as in 16-14."),
    other_result=_("The Result tag says %(claimed)s, but the game as played ends %(counted)s."),
    score_count=_("Give one score for each of the %(players)d players."),
    not_a_number=_("A score must be a number."),
    mark_count=_("Give one mark for each player, or none at all."),
    unknown_mark=_("This game has no such mark."),
    all_resigned=_("The players cannot all have resigned."),
)
