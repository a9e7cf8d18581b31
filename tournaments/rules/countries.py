"""Recognises a country by its name or its ISO, IOC or FIDE code.

Countries are identified by ISO's two letters, and the nations of the United Kingdom by ISO's
codes for them, such as "GB-SCT". Where the systems clash, sport wins: "BRN" is Bahrain, not Brunei.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from babel import Locale
from babel.core import get_global

from tournaments.rules.names import fold

UNITED_KINGDOM = "GB"

_LANGUAGES = ("en", "es", "fr", "de", "pt", "zh")
_LOCALES = (*_LANGUAGES, "es_419", "pt_PT", "zh_Hant")
_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
# CLDR still maps the codes of former states to a successor. Old results must not be given to it.
_FORMER_STATES = {"ANT", "BUR", "DDR", "FXX", "NTZ", "SCG", "SUN", "TMP", "YMD", "YUG", "ZAR"}

# Names that Babel lacks, or has in a long official form. In the order of `_LANGUAGES`.
_OWN_NAMES = {
    "GB-ENG": ("England", "Inglaterra", "Angleterre", "England", "Inglaterra", "英格兰"),
    "GB-SCT": ("Scotland", "Escocia", "Écosse", "Schottland", "Escócia", "苏格兰"),
    "GB-WLS": ("Wales", "Gales", "Pays de Galles", "Wales", "País de Gales", "威尔士"),
    "GB-NIR": (
        "Northern Ireland",
        "Irlanda del Norte",
        "Irlande du Nord",
        "Nordirland",
        "Irlanda do Norte",
        "北爱尔兰",
    ),
    "HK": ("Hong Kong", "Hong Kong", "Hong Kong", "Hongkong", "Hong Kong", "中国香港"),
    "MO": ("Macao", "Macao", "Macao", "Macau", "Macau", "中国澳门"),
    "PS": ("Palestine", "Palestina", "Palestine", "Palästina", "Palestina", "巴勒斯坦"),
}

_OTHER_NAMES = {
    "AE": "Emirates; EAU",
    "BA": "Bosnia; Bosnia-Herzegovina",
    "BN": "Brunei Darussalam",
    "BY": "Weißrussland",
    "CD": "DR Congo; Congo DR; DRC; RDC; Democratic Republic of the Congo",
    "CG": "Congo; Republic of the Congo",
    "CI": "Ivory Coast; Costa de Marfil; Elfenbeinküste",
    "CN": "People's Republic of China; PR China; PRC; 中华人民共和国",
    "CV": "Cabo Verde",
    "CZ": "Czech Republic; República Checa; République tchèque; Tschechische Republik; "
    "República Tcheca; 捷克共和国",
    "FO": "Faroes",
    "GB": "UK; Great Britain; Britain; Gran Bretaña; Grande-Bretagne; Großbritannien; "
    "Grã-Bretanha; United Kingdom of Great Britain and Northern Ireland",
    "GB-ENG": "英格蘭",
    "GB-NIR": "N Ireland; 北愛爾蘭",
    "GB-SCT": "蘇格蘭",
    "GB-WLS": "WAL; Cymru; Galles; 威爾斯",
    "HK": "Hong Kong, China; 香港",
    "IE": "Republic of Ireland; Éire",
    "IR": "Islamic Republic of Iran; Iran, Islamic Republic of; IR Iran",
    "KP": "DPR Korea; DPRK; Democratic People's Republic of Korea",
    "KR": "Korea; Republic of Korea; Korea, Republic of; Korea Republic; Corea; Corée; Coreia",
    "LA": "Lao PDR",
    "LB": "LIB",
    "MC": "MON",
    "MD": "Republic of Moldova; Moldova, Republic of; Moldawien",
    "MK": "Macedonia; FYROM",
    "MM": "Myanmar; Burma",
    "MO": "Macau, China; Macao, China; 澳门; 澳門",
    "NL": "Holland; Holanda; Hollande; Nederland",
    "RO": "ROM",
    "RU": "Russian Federation",
    "SG": "SIN",
    "SK": "Slovak Republic",
    "SY": "Syrian Arab Republic",
    "SZ": "Swaziland",
    "TL": "East Timor",
    "TR": "Turkey",
    "TW": "Chinese Taipei; China Taipéi; Taipei chinois; Chinesisch Taipeh; Taipé Chinesa; "
    "中华台北; 中華台北; 中国台湾; 臺灣",
    "US": "United States of America; EE. UU.; EUA",
    "VA": "Vatican; Holy See",
}

# FIDE's codes that are not ISO's three letters. The IOC has the same, but for Monaco's "MON".
_SPORT_CODES = """
    AE:UAE AG:ANT AO:ANG AS:ASA AW:ARU BB:BAR BD:BAN BF:BUR BG:BUL BH:BRN BM:BER BN:BRU BS:BAH
    BT:BHU BW:BOT BZ:BIZ CG:CGO CH:SUI CL:CHI CR:CRC DE:GER DK:DEN DZ:ALG FJ:FIJ FO:FAI GD:GRN
    GG:GCI GM:GAM GN:GUI GQ:GEQ GR:GRE GT:GUA GW:GBS HN:HON HR:CRO HT:HAI ID:INA IM:IOM IR:IRI
    JE:JCI KH:CAM KN:SKN KW:KUW KY:CAY LK:SRI LS:LES LV:LAT LY:LBA MC:MNC MG:MAD MM:MYA MN:MGL
    MR:MTN MU:MRI MW:MAW MY:MAS NE:NIG NG:NGR NI:NCA NL:NED NP:NEP OM:OMA PH:PHI PR:PUR PS:PLE
    PT:POR PY:PAR SA:KSA SB:SOL SC:SEY SD:SUD SI:SLO SV:ESA TD:CHA TG:TOG TO:TGA TW:TPE TZ:TAN
    UY:URU VC:VIN VG:IVB VI:ISV VN:VIE VU:VAN WS:SAM XK:KOS ZA:RSA ZM:ZAM ZW:ZIM
    GB-ENG:ENG GB-NIR:NIR GB-SCT:SCO GB-WLS:WLS
"""
_SPELT_OUT = {"&": "and", "st": "saint", "the": ""}


@lru_cache(maxsize=4096)
def country_code(text: str, joins_uk: bool = False) -> str:
    """The code of the country that the text names, or "" if it names none."""
    code = _codes_by_spelling().get(_spelling(text), "")
    return UNITED_KINGDOM if joins_uk and code.startswith(f"{UNITED_KINGDOM}-") else code


def country_key(text: str, joins_uk: bool = False) -> str:
    """What to group by: the code, or else the folded text, which has no capitals as a code has."""
    return country_code(text, joins_uk) or fold(text)


def same_country(a: str, b: str, joins_uk: bool = False) -> bool:
    """Two empty texts are the same, so test for those first if that matters."""
    return country_key(a, joins_uk) == country_key(b, joins_uk)


def fide_code(text: str) -> str:
    """Three letters, or "". A country that FIDE does not list gets the IOC's or ISO's."""
    return _three_letters().get(country_code(text), "")


def country_name(code: str, language: str | None = None) -> str:
    """The name for a code from `country_code`: in English, unless the language is one of ours."""
    language = language[:2] if language and language[:2] in _LANGUAGES else "en"
    if code in _OWN_NAMES:
        return _OWN_NAMES[code][_LANGUAGES.index(language)]
    return _cldr_names(language).get(code) or _cldr_names("en")[code]


def proper_name(text: str, joins_uk: bool = False, language: str | None = None) -> str:
    """The name of the country that the text names, or else the text."""
    code = country_code(text, joins_uk)
    return country_name(code, language) if code else text


def countries_named(words: Sequence[str]) -> list[set[str]]:
    """For each word of a search, the codes of the countries that it names, alone or with others."""
    named: list[set[str]] = [set() for _word in words]
    for start, end in combinations(range(len(words) + 1), 2):
        if code := country_code(" ".join(words[start:end])):
            for codes in named[start:end]:
                codes.add(code)
    return named


def _spelling(text: str) -> str:
    """The words without case, accents, dots or spaces. A slash stays: "N/A" is not Namibia."""
    words = re.split(r"[\s.,'()\-‐‑–]+", fold(text).replace("&", " & "))
    if len(words) > 1:  # "ST" alone is a code
        words = [_SPELT_OUT.get(word, word) for word in words]
    return "".join(words)


@cache
def _cldr_names(locale: str) -> dict[str, str]:
    names = Locale.parse(locale).territories
    codes = set(filter(str.isalpha, map(str, names))) - _NOT_COUNTRIES
    return {code: names[code] for code in codes}


def _iso_codes() -> dict[str, str]:
    aliases = get_global("territory_aliases")
    return {
        countries[0]: alias
        for alias, countries in aliases.items()
        if len(alias) == 3 and alias.isalpha() and alias not in _FORMER_STATES
        if countries[0] in _cldr_names("en")
    }


@cache
def _three_letters() -> dict[str, str]:
    return _iso_codes() | {pair[:-4]: pair[-3:] for pair in _SPORT_CODES.split()}


@cache
def _codes_by_spelling() -> dict[str, str]:
    meanings = defaultdict(set)
    for locale in _LOCALES:
        for code, name in _cldr_names(locale).items():
            meanings[_spelling(name)].add(code)
    # A name that means different countries in different languages matches neither.
    found = {spelling: codes.pop() for spelling, codes in meanings.items() if len(codes) == 1}
    spellings = [  # the later wins
        *((code, code) for code in (*_cldr_names("en"), *_OWN_NAMES)),
        *_iso_codes().items(),
        *_three_letters().items(),
        *((code, name) for code, names in _OWN_NAMES.items() for name in names),
        *((code, name) for code, names in _OTHER_NAMES.items() for name in names.split(";")),
    ]
    return found | {_spelling(text): code for code, text in spellings}
