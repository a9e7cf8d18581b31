"""What is used in the playing hall: the desk, phones, the projector and printouts."""
