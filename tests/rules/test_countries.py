"""Recognising countries by name and by code."""

import pytest
from babel import Locale

from tournaments.rules.countries import country_code, country_name, fide_code, same_country


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("GB", "UK; U.K.; gb; GBR; united  kingdom; Great Britain; Royaume Uni; Reino Unido; 英国"),
        ("DE", "GER; DEU; Deutschland; Allemagne; Alemania; Alemanha; 德国; 德國"),
        ("US", "USA; U.S.A.; EE.UU.; Etats-Unis; the United States"),
        ("NL", "NED; NLD; Holland; The Netherlands; Paises Bajos"),
        ("CI", "Cote d'Ivoire; Côte d’Ivoire; Ivory Coast"),
        ("KN", "St Kitts and Nevis; Saint Kitts & Nevis; SKN; KNA"),
        ("ST", "ST; STP"),
        ("TW", "TPE; Chinese Taipei; Taiwan"),
        ("TR", "Turkey; Türkiye"),
        ("MC", "MON; MNC; MCO"),
        ("BH", "BRN; BHR"),
        ("BN", "BRU; Brunei"),
        ("BF", "BUR; BFA"),
        ("AG", "ANT; ATG"),
        ("GB-WLS", "WLS; WAL; Wales; Pays de Galles; 威尔士"),
        ("GB-NIR", "NIR; N. Ireland; Nordirland"),
        ("", "; -; N/A; FID; Narnia; Europe; EU; 826; YUG; SUN; Unknown Region; the; UK/USA"),
    ],
)
def test_the_spellings_of_a_country(code, spellings):
    texts = spellings.split(";")
    assert {text: country_code(text) for text in texts} == dict.fromkeys(texts, code)


def test_every_country_is_found_by_its_english_name_and_by_its_three_letters():
    names = Locale("en").territories
    codes = {code for code in names if country_code(code)}
    assert len(codes) > 250
    assert [code for code in codes if country_code(names[code]) != code] == []
    assert [c for c in codes if fide_code(c) and country_code(fide_code(c)) != c] == []


def test_the_nations_of_the_uk_are_countries_unless_joined():
    assert not same_country("England", "UK")
    assert not same_country("ENG", "SCO")
    assert same_country("ENG", "Écosse", joins_uk=True)
    assert same_country("NIR", "UK", joins_uk=True)
    assert not same_country("IRL", "UK", joins_uk=True)


def test_unknown_countries_are_compared_as_text():
    assert same_country("Nárnia", " narnia")
    assert not same_country("Narnia", "Mordor")
    assert not same_country("Narnia", "")


def test_fide_codes():
    texts = ("Germany", "fr", "WAL", "Brunei", "Monaco", "UK", "Narnia", "")
    assert list(map(fide_code, texts)) == ["GER", "FRA", "WLS", "BRU", "MNC", "GBR", "", ""]


def test_names():
    assert country_name("GB") == "United Kingdom"
    assert country_name("GB-SCT", "fr") == "Écosse"
    assert country_name("DE", "zh-hans") == "德国"
    assert country_name("DE", "pl") == "Germany"
