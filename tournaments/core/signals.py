from django.dispatch import Signal

# Sent just before the transaction that seats a new round.
round_seating = Signal()

# Sent at the end of every change to an `event`, inside its transaction. `only` is the one round
# that it changed, if it named one, and `actor` the official who made it, if any.
event_changed = Signal()

# Sent just before a `person` loses their details, with the organiser's lock held.
person_anonymising = Signal()
