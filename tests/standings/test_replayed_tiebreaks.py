"""Swiss events whose figures come from FIDE's checker, seated by hand as a script would."""

import pytest

from tests.support.cases import cases

KEYS = ["buchholz", "buchholz-cut-1", "buchholz-median", "sonneborn-berger"]
PLACES = {"1-0": [1, 2], "0-1": [2, 1], "draw": [1, 1]}
ABSENT = {"first absent": [0], "second absent": [1], "both absent": [0, 1]}


# These have every kind of result and bye. tests/rules/test_fide.py checks all the events.
@pytest.mark.parametrize("index", [0, 1, 6, 7])
def test_the_figures_agree(api, index):
    def send(method, path, body):
        response = getattr(api, method)(f"/api/v1/{path}", body, format="json")
        assert response.status_code < 300, response.json()
        return response.json()

    case = cases("tiebreaks.jsonl")[index]
    olympiad = send("post", "olympiads/", {"name": "Replay"})["id"]
    settings = {"name": "Swiss", "game": "generic", "format": "swiss", "tiebreaks": KEYS}
    event = send("post", "events/", {"olympiad": olympiad, **settings})["id"]
    names = [{"name": str(number)} for number in range(1, case["players"] + 1)]
    ids = {int(row["name"]): row["id"] for row in send("post", f"events/{event}/entries/", names)}
    for round_ in case["rounds"]:
        results = {(ids[one], ids[other]): result for one, other, result in round_["games"]}
        byes = [{"entry": ids[player], "kind": kind} for player, kind in round_["byes"]]
        seated = send("post", f"events/{event}/rounds/", {"tables": list(results), "byes": byes})
        for match in seated["matches"]:
            result, path = results[tuple(match["seats"])], f"matches/{match['id']}"
            if result in PLACES:
                send("put", f"{path}/games/1/", {"places": PLACES[result]})
            else:
                absent = [match["seats"][seat] for seat in ABSENT[result]]
                send("post", f"{path}/forfeit/", {"absent": absent})
    rows = api.get(f"/api/v1/events/{event}/standings/").json()["rows"]
    figures = {row["name"]: {"points": row["points"], **row["tiebreaks"]} for row in rows}
    assert figures == case["expected"]
