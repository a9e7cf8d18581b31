"""Common API calls on a running site."""


def new_event(site):
    """The id of a new Battle Sheep event of Ada and Ben, whose matches have three games."""
    olympiad = site.api("POST", "olympiads/", {"name": "Club night"})["id"]
    plan = {"game": "battle-sheep", "format": "round-robin", "table_size": 2, "games_per_match": 3}
    event = site.api("POST", "events/", {"olympiad": olympiad, "name": "Sheep", **plan})["id"]
    site.api("POST", f"events/{event}/entries/", [{"name": "Ada"}, {"name": "Ben"}])
    return event


def seated_match(site):
    """The ids of a new event and of its one match."""
    event = new_event(site)
    return event, site.api("POST", f"events/{event}/rounds/")["matches"][0]["id"]


def enter(site, match, game=1):
    site.api("PUT", f"matches/{match}/games/{game}/", {"scores": [15, 12]})


def status(site, match, game=1):
    return site.api("GET", f"matches/{match}/games/{game}/")["check"]["status"]


def points(site, event):
    return [row["points"] for row in site.api("GET", f"events/{event}/standings/")["rows"]]
