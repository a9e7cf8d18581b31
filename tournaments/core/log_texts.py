"""Texts that are stored in the log and stand nowhere else, so that they are translated too."""

from django.utils.translation import gettext_noop

# Sentences of earlier releases, with today's wording.
REWORDED = {
    "Created the olympiad.": gettext_noop("Began this log."),
    "Changed the olympiad's settings.": gettext_noop("Changed the general settings."),
    "Imported the olympiad from an archive.": gettext_noop("Imported everything from an archive."),
}
# These are no longer written, and are shown as they were.
RETIRED = (
    gettext_noop("Seated {round}."),
    gettext_noop("Seated {round} again."),
    gettext_noop("Seated {round} by hand."),
    gettext_noop("Seated {round} without waiting for every result."),
    gettext_noop("{round}: seated again the matches that a correction had upset."),
    gettext_noop("{match}, game {number}: set aside the reports by {all}."),
    gettext_noop("Added “{name}” to play with."),
    gettext_noop("Changed “{name}”."),
    gettext_noop("Deleted “{name}”."),
    gettext_noop("The event now plays with “{name}”."),
    gettext_noop("Took back the choice of what to play with."),
)
# The keys of roles and of ways to pay, which entries hold as they are.
KEYS = (
    *(gettext_noop("owner"), gettext_noop("arbiter"), gettext_noop("scorer")),
    *(gettext_noop("reception"), gettext_noop("cash"), gettext_noop("card")),
    gettext_noop("transfer"),
)
