import pytest

from tests.files.sheets import column, read
from tournaments.core.errors import Refused
from tournaments.files.imports.columns import Column
from tournaments.files.imports.headings import Headings
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.ranking import RankingImporter

SHAPE = RankingImporter.shape
# Each header, and the keys of its columns; "-" is a column that is left out.
HEADERS = {
    "Rk.;SNo;Name;FED;Rtg;Club/City;Pts.;TB1;rtg+/-": "rank - name country rating club points - -",
    "Rg.;Snr;Name;Land;EloI;EloN;Verein/Ort;Pkt.": "rank - name country rating - club points",
    "Clas.;Nombre;FED;Elo;Club/Ciudad;Ptos.;Des 1": "rank name country rating club points -",
    "Pl;Nom;Prénom;Fede;Né(e) le;Courriel": "rank surname given country born contact",
    "Nombre;Apellidos;Correo electrónico;País": "given surname contact country",
    "Colocação;Nome completo;Clube/Cidade;Pontos": "rank name club points",
    "名次;姓;名;单位;等级分;积分;对手分": "rank surname given club rating points -",
    "1.您的姓名（必填）;2、联系电话;3. 所在学校*": "name contact club",
    "姓名 Name;邮箱Email;出生日期\nDate of birth": "name contact born",
    "Prénom / First name;Nom / Last name;Club / Verein": "given surname club",
    "Name, Vorname;Verein": "name club",
    "Q1. What is your name?;2) Your club (required);Will you attend?": "name club status",
    "Name (First);Name (Middle);Name (Last)": "given - surname",
    "Name (as on the school register);Name (coach)": "name -",
    "Full name;First name": "name given",
    "Name;Attendee name: First name;Attendee name: Family name": "- given surname",
    "Buyer First Name;Buyer Last Name;Attendee First Name;Attendee Surname": "- - given surname",
    "Your name;Child's name;Child's date of birth;Parent's email": "- name born contact",
    "First name;Last name;Pupil’s full name": "- - name",
    "Child's first name;Surname": "given surname",
    "Parent name;Name (parent);Guardian's name;Emergency contact name": "- - - -",
    "Nom du parent;Nom de l'enfant;Prénom de l'enfant": "- surname given",
    "Nombre del tutor;Nombre del alumno;Fecha de nacimiento del alumno": "- name born",
    "家长姓名;学生姓名;家长电话": "- name contact",
    "Name des Kindes;Name der Eltern": "name -",
    "School name;Seat name;Swimmer's name": "club - name",
    "Username;Name": "- name",
    "Username;First name": "- given",
    "Rank;Username;Team;Score": "rank name club points",
    "Rank;Team;Points (Buchholz);Points": "rank name - points",
    "Name;Score (tie-break)": "name -",
    "Name;Grade;Rating (if any)": "name - rating",
    "Name;Payment status;Checked in;Order status": "name - - status",
    "Name;Phone (home);Phone (work)": "name contact -",
    "Equipo;Jugador 1;Jugador 2": "team member-1 member-2",
    "Team name;Player 1 name;Player 2 name": "team member-1 member-2",
}


@pytest.mark.parametrize("header", HEADERS)
def test_headings_of_other_programs_and_languages(header):
    keys = Headings(SHAPE.columns).keys_of(header.split(";"))
    assert " ".join(key or "-" for key in keys) == HEADERS[header]


def test_an_earlier_column_takes_its_exact_heading():
    own = [Column(f"field-{n}", h, h) for n, h in enumerate(["Grade", "Team", "Parent name"])]
    table = read(
        "Player 1,Player 2,Grade,Team,Parent name\nAda,Ben,5,Red,Olga",
        SHAPE._replace(columns=[*own, *SHAPE.columns]),
    )
    assert table.keys == ["member-1", "member-2", "field-0", "field-1", "field-2"]


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("Name,Grade\nAda,5\nBen,K\nCy,11th", ["name", ""]),
        ("Name,Grade\nAda,142\nBen,0\nCy,67", ["name", "rating"]),
        ("Name,Rank,Pl\nAda,3K,1\nBen,1 dan,2", ["name", "", "rank"]),
        ("Name,Born\nAda,2011\nBen,\nCy,1987/00/00", ["name", ""]),
        ("Name,Born\nAda,2011\nBen,2011-03-25", ["name", "born"]),
        ("Name,Total\nAda,£12\nBen,£8", ["name", ""]),
        ("Name,Co.\nAda,Kerry\nBen,Cork", ["name", ""]),
        ("Nome,Estado\nAda,SP\nBen,RJ", ["name", ""]),
        ("Name,Type\nAda,Student\nBen,Adult", ["name", ""]),
        ("Rank,Team,Captain\n1,Owls,Ada Lowe\n2,Larks,Ben Abbott", ["rank", "name", ""]),
    ],
)
def test_cells_decide_what_a_heading_means(content, keys):
    assert read(content).keys == keys


@pytest.mark.parametrize(
    "content",
    [
        "Rank,Who,Team\n1,Ada Lowe,Owls\n2,Ben Abbott,Larks",
        "Username,Paid\nada@example.org,yes",
        "Parent name,Club\nOlga Lowe,Otley",
    ],
)
def test_a_doubtful_column_is_not_taken_for_the_names(content):
    with pytest.raises(Refused, match="column of names"):
        read(content)


def test_teams_are_not_people():
    with pytest.raises(Refused, match="column of names"):
        read("Team,Country\nOwls,ENG", PeopleImporter.shape)


@pytest.mark.parametrize(
    ("legend", "points"),
    [
        ("Tie Break1: points (game-points)", "4,5"),
        ("Wtg1: Punkte (Spielpunkte)", "4,5"),
        ("Tie Break1: Buchholz Tie-Breaks (variabel with parameter)", ""),
        ("Tie Break1: points (game-points) + Buchholz", ""),
        ("Tie Break2: points (game-points)", ""),
    ],
)
def test_the_first_tiebreak_is_the_points_only_if_the_legend_says_so(legend, points):
    table = read(f"Rk. | Name | TB1 | TB2\n1 | Ada | 4,5 | 12\n\nAnnotation:\n{legend}")
    assert column(table, "points") == [points]
