from django.dispatch import Signal

# Sent just before the transaction that seats a new round.
round_seating = Signal()
