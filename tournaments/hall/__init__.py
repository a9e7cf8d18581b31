"""The day itself: the desk, phones, the projector and paper."""
