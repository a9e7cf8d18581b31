import pytest

from tests.files.sheets import column, read, xlsx
from tournaments.core.spreadsheets.text import ENCODINGS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jiří Novák", "windows-1250"),
        ("Michał Nowak", "windows-1250"),
        ("Łukasz Nowak", "windows-1250"),
        ("Małgorzata Lis", "windows-1250"),
        ("Ivan Perić", "windows-1250"),
        ("Petr Němec", "windows-1250"),
        ("Ольга Орлова", "windows-1251"),
        ("Ayla Yılmaz", "windows-1254"),
        ("王小明", "gb18030"),
        ("李娜", "gb18030"),
        ("陳大文", "cp950"),
        ("林志豪", "cp950"),
    ],
)
def test_the_encoding_that_would_mend_a_name_is_named(name, encoding):
    data = f"Name\nAda\n{name}".encode(encoding)
    [warning] = read(data).warnings
    assert warning.startswith("Line 3: ")
    assert f"“{name}”, choose the encoding “{ENCODINGS[encoding]}”" in warning
    mended = read(data, encoding=encoding)
    assert (column(mended), mended.warnings) == (["Ada", name], [])


def test_utf_8_that_was_misread_and_saved_again():
    data = "Name\nZoÃ« MÃ¼ller\nÅ\x81ukasz\næ\x9dŽå¨œ\nSøren".encode()
    [warning] = read(data).warnings
    assert "“Zoë Müller”, choose the encoding “UTF-8, saved again" in warning
    assert column(read(data, encoding="utf-8-twice")) == ["Zoë Müller", "Łukasz", "李娜", "Søren"]


def test_no_encoding_is_offered_for_a_workbook():
    [warning] = read(xlsx([["Name"], ["MÃ¼ller"]])).warnings
    assert "import the original" in warning


@pytest.mark.parametrize("name", ["Dvo?ák", "?ukasz", "???", "M\ufffdller"])
def test_lost_letters(name):
    [warning] = read(f"Name,Comment\nAda,Why?\n{name},").warnings
    assert warning.startswith(f"Line 3: “{name}” seems to have lost letters")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_western_names_give_no_warning(encoding):
    names = (
        "Søren Müller;Ñuño Ibáñez;François Lefèvre;Þór Þórðarson;Ævar Guðný;Ève Lebœuf;Niccolò;"
        "Mª José;João Gonçalves;Jääskeläinen;Bjørn-André;Danièle Noël;JOSÉ’S;Sìne Bình;Ýr;Irène;"
        "Strauß;Šárka Žáková;Ada (?);O´Neill;Gal·la;Åsa Öberg;Lê Hùng;Inês;Molière;Tõnu Mägi"
    )
    assert read(("Name\n" + names.replace(";", "\n")).encode(encoding)).warnings == []
