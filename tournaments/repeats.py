"""The terms on which the web server may give strangers the same answer again, unchecked."""

HOLDS_UNTIL = "flockmaster.holds_until"  # a view sets this time in the request's META
REPEATED_FOR = 0.25  # seconds at most, from before the view read what is private
