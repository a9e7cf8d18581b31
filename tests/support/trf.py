"""Made-up TRF files, laid out by the columns of FIDE's specification, and FIDE's checker."""

import json
import subprocess
import sys


def player(start, name, points, *rounds, rank="", rating="", country="", fide_id="", born=""):
    cells = "".join(f"  {cell:>8}" for cell in rounds)
    return (
        f"001 {start:>4}      {name:<33} {rating:>4} {country:<3} {fide_id:>11} {born:<10} "
        f"{points:>4} {rank:>4}{cells}"
    ).rstrip()


def report(*lines):
    return "".join(f"{line}\n" for line in lines)


# Three of five rounds. Flo leaves after round 1, and Gus enters in round 2.
ADA = {"rating": 1800, "country": "ENG", "fide_id": 400123, "born": "1990/12/10"}
SWISS = report(
    "012 Spring Open",
    "092 Individual: Swiss-System",
    "XXR 5",
    "212 PTS,BH/C1,BH,SB",
    player(1, "Ada", "2.5", "4 w 1", "3 b =", "2 w 1", **ADA),
    player(2, "Ben", "1.5", "5 b +", "0000 - H", "1 b 0", rating=2100, born="1985/00/00"),
    player(3, "Cy", "1.5", "6 w W", "1 w =", "7 b -", rating=0, born="1978"),
    player(4, "Di", "1.0", "1 b 0", "7 w L", "5 b 1"),
    player(5, "Eve", "1.0", "2 w -", "0000 - U", "4 w 0"),
    player(6, "Flo", "0.0", "3 b L"),
    player(7, "Gus", "1.0", "", "4 b W", "3 w -"),
)
SWISS_POINTS = {"Ada": 2.5, "Ben": 1.5, "Cy": 1.5, "Di": 1, "Eve": 1, "Flo": 0, "Gus": 1}


def gacrux_competitors(data, folder):
    """What FIDE's tie-break checker makes of each player, by start number."""
    path = folder / "report.trf"
    path.write_bytes(data)
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert answer["status"]["code"] == 0, answer["status"]
    return answer["tiebreakResult"]["competitors"]
