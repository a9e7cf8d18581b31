"""When and where events are played."""
