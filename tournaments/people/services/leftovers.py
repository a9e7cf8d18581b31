"""Replacing an anonymised person's name in the texts that an owner has chosen."""

from collections.abc import Collection

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.errors import Refused
from tournaments.models import Game, Participant, User
from tournaments.models.reports import Report
from tournaments.models.results import Check
from tournaments.people.queries.leftovers import leftovers_of, searches
from tournaments.people.services.people import changing_people

# Their revisions tie a check or a report to one result, which a changed comment leaves as it is.
KEEP_REVISION = (Game, Check, Report)


def replace_leftovers(actor: User, participant: Participant, chosen: Collection[str]) -> None:
    """`chosen` holds ids from `leftovers_of`. It works even where medals are awarded."""
    if not chosen:
        raise Refused(_("Tick the texts in which to replace the name."), "replace")
    with changing_people(actor, participant, every_event=True):
        listed = {one.id: one for one in leftovers_of(actor, participant).listed if one.replaceable}
        if not listed.keys() >= set(chosen):
            message = _("One of those texts has changed or is not listed. Look at the list again.")
            raise Refused(message, "replace")
        done = [listed[key] for key in set(chosen)]
        for one in done:
            revised = hasattr(one.model, "revision") and one.model not in KEEP_REVISION
            revision = {"revision": F("revision") + 1} if revised else {}
            one.model._base_manager.filter(pk=one.pk).update(**one.replaced, **revision)
        text = gettext_noop("Replaced the name of {0} in more texts: {count}.")
        log(actor, participant, text, participants=[participant.pk], count=len(done))
        key = participant.person.uuid.hex
        if search := searches.get(key):
            for one in done:
                rows = search.rows.get(one.model._meta.model_name, {})
                if remaining := rows.pop(one.pk, set()) - one.replaced.keys():
                    rows[one.pk] = remaining
            searches.set(key, search)
