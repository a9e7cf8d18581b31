"""Stored messages about seatings and results. Never change a key. For `{0}`, see `Note`."""

from games.messages import catalogue, ngettext_lazy
from games.messages import gettext_noop as _

seating_message = catalogue(
    "seating",
    floats_down=_("{0} (on %(more)s) floats down to meet {1} (on %(fewer)s)."),
    looked_ahead=_("Paired this way so that later rounds need no rematch."),
    still_playing=_("Players who were still playing sit together, so the others could start."),
    nearby_scores=_("Nearby scores, from %(more)s down to %(fewer)s."),
    smaller_table=_(
        "A smaller table. It goes to the players who have had the fewest, lowest placed first."
    ),
    same_score=_("The same score group: each is on %(points)s."),
    kept_apart=_("{0} is kept apart from {1}."),
    rematch_avoided=_("Rematch avoided: {0} has already met {1}."),
    scheduled=_("From the all-play-all schedule."),
    rescheduled=_("The remaining matches were rescheduled after a change of players or seats."),
    final_table=_("The final table."),
    unavailable=_("{0} is not available to play, and forfeits the match."),
    not_in_bracket=_("{0} is not in the bracket. To bring them in, seat the round by hand."),
    seed=_("{0} is seed %(seed)d."),
    plays_for_bronze=_("{0} went out in a semi-final, and plays for bronze."),
    had_bye=_("{0} had a bye in round %(round)d."),
    won=_("{0} won in round %(round)d."),
    runner_up=_("{0} was a runner-up in round %(round)d."),
    qualified=_("{0} qualified in place %(place)d from pool %(pool)s."),
    pools_apart=_("The seeds are placed so that two from one pool meet as late as possible."),
    in_pool=_("Pool %(pool)s."),
    fewer_pools=_("There are too few players for %(wanted)d pools, so there are %(pools)d."),
    same_club_in_pool=_("{0} and {1} are from the same club, and both in pool %(pool)s."),
    other_pools=_("{0} and {1} are in different pools. The match counts in each one's pool."),
    enters_plate=_("{0} lost in round 1, and plays in the plate."),
    through_in_plate=_("{0} went through in the plate."),
    dropped=_("{0} lost in round %(round)d, and plays on in the losers' bracket."),
    both_dropped=_("Both lost by forfeit, and play for one place in the losers' bracket."),
    final_again=_("The losers' champion won the final, so each has one loss and they play again."),
    were_free=_("They were free, and those who had waited longest were seated first."),
    drawn=_("Drawn at random."),
    not_kept_apart=_("{0} and {1} were to be kept apart, but meet."),
    same_club=_("{0} and {1} are from the same club."),
    second_bye=_("{0} has already had a bye or a win by forfeit."),
    rematch=_("{0} and {1} have met before."),
    repeated_rematch=ngettext_lazy(
        "{0} and {1} have already met %(times)d time.",
        "{0} and {1} have already met %(times)d times.",
        "times",
    ),
    many_rematches=ngettext_lazy(
        "At the table of {0}, %(pairs)d pair has met before.",
        "At the table of {0}, %(pairs)d pairs have met before.",
        "pairs",
    ),
    unseated=_("{0} has neither a seat nor a bye."),
    knocked_out=_("{0} is seated, but has been knocked out."),
    left=_("{0} has left, and forfeits this match."),
    not_expected=_("{0} is seated, but is not expected in this round."),
    alone=_("{0} is alone at a table. Give them opponents or a bye."),
    unusual_size=_("{0} is at a table of %(size)d, which is not the usual size for this round."),
    sits_out=_("{0} sits out for no points, without asking to. Seat by hand to give points."),
    by_hand=_("Set by the arbiter."),
    too_many_rounds=ngettext_lazy(
        "Over %(rounds)d round, some of the %(players)d players must meet again.",
        "Over %(rounds)d rounds, some of the %(players)d players must meet again.",
        "rounds",
    ),
    extra_round=_("This is one round more than was planned. Its results count."),
    fixed_table_taken=_("{0} is not at their fixed table: another player needs a fixed table too."),
)

result_message = catalogue(
    "result",
    value_count=_("Give one value for each of the %(count)s players, in seat order."),
    unfinished=_("The record stops before the game is over."),
    other_order=_(
        "The record names the players in another order: seat %(first)s should have moved first, "
        "with the others in seat order. The scores are credited by name."
    ),
    other_scores=_("The record ends %(replayed)s, but %(entered)s was entered."),
    other_places=_("The record gives other places than those entered."),
    places=_("places %(places)s"),
    no_score=_("no score"),
    won=_("%(name)s won"),
    draw=_("a draw"),
    won_on=_("%(name)s won on %(columns)s"),
    placed_on=_("placed on %(columns)s"),
    marked=_("%(name)s %(mark)s"),
    seat=_("seat %(seat)s"),
    at_move=_("Move %(action)s: %(message)s"),
    at_line=_("Line %(line)s: %(message)s"),
    places_differ=_("The winner or places given do not follow from the scores."),
    incomplete=_("Fill this in for every player, or for none."),
    nothing_entered=_("Enter the scores, say who won, or give a record."),
    score_needed=_("Enter the score: a score list does not use places."),
    bad_places=_("Places start at 1, and shared places skip: 1, 2, 2, 4."),
    leaver_placed_high=_("A player who left the game places below those who stayed."),
    other_entrant=_(
        "The record names an entrant who does not play this game. Is it another table's?"
    ),
    repeated_moves=_("The record repeats the moves of another game: %(match)s, game %(number)d."),
    typed_ruling=_(
        "The record says that it was adjudicated, but no arbiter applied that ruling here."
    ),
    check_failed=_("The check could not run. The result is saved, and counts."),
)

name_message = catalogue(
    "name",
    round=_("Round %(number)d"),
    stage_round=_("%(stage)s, round %(number)d"),
    table=_("%(round)s, table %(table)d"),
)
