"""Taking a heading apart: a form's numbering and politeness, its languages, whose detail it is."""

import re
from functools import lru_cache

from tournaments.rules.names import fold

MAX_HEADING = 100
CHINESE = "\u3400-\u9fff"


def _any_of(words: str, chinese: str) -> re.Pattern[str]:
    """Matches in folded text. Chinese has no spaces, so its words match anywhere."""
    latin = "|".join(words.split())
    return re.compile(rf"(?<![a-z])(?:{latin})(?:'?s|s')?(?![a-z])|{'|'.join(chinese.split())}")


# Where a form names one of these, its plain "Name" is that of whoever filled it in.
REGISTERED = _any_of(
    "child children kid pupil student son daughter attendee kind kindes schuler schulerin enfant "
    "eleve alumno alumna estudiante hijo hija nino aluno aluna crianca filho",
    "学生 學生 孩子 学员 學員 儿童",
)
PLAYER = _any_of(
    "player participant entrant competitor spieler spielerin teilnehmer teilnehmerin joueur "
    "jugador jugadora participante asistente jogador jogadora atleta",
    "参赛选手 参赛者 參賽者 选手 選手 棋手 运动员",
)
PARENT = _any_of(
    r"parent guardian carer mother father mum mom dad eltern\w* erziehungsberechtigte\w* mutter "
    "vater pere mere tuteur responsable padre madre tutor tutora apoderado acudiente responsavel "
    "mae encarregado",
    "家长 家長 监护人 監護人 父亲 母亲",
)
# Other people and things that have a name, but do not play.
NOT_THE_PLAYER = _any_of(
    "buyer purchaser payer customer booker cardholder billing invoice order emergency kin contact "
    "coach teacher trainer captain manager leader organiser organizer arbiter adult sibling "
    r"kaufer\w* besteller\w* rechnung\w* notfall\w* betreuer\w* acheteur payeur urgence comprador "
    "emergencia entrenador professor profesor event tournament game file section category group "
    "division ticket product item seat venue room class school club team company account user "
    "middle nick prefix suffix title salutation titel anrede",
    "联系人 聯絡人 购买人 领队 教练 老师 队长",
)
# A difference or a tie-break, although the rest of the heading says "Rtg" or "Points".
DERIVED = re.compile(
    r"\+ ?/? ?-|[±%δ∅]|buchholz|tie.?break|sonneborn|\b(?:tb ?\d?|sos|diff|change|against|avg)\b"
)
QUESTION_NUMBER = re.compile(r"^\W*(?:q|question )?\d{1,2}(?: ?[.):、-] ?| )")
POLITENESS = _any_of(
    "please enter what which is your the required optional obligatoire obligatorio obrigatorio "
    "pflichtfeld ihr ihre dein deine votre ton tu su seu sua",
    "请输入 请填写 请选择 請輸入 請填寫 您的 你的 必填 选填",
)
OWNER_REMOVED = re.compile(r"(?:\b(?:of|des|der|de la|de l|del|de|du|do|da|or)\W{1,3})?\x00的?")
LONG_HINT = re.compile(r"\(\S+ \S+ [^)]*\)")  # such as "(as on the school register)"
BRACKET = re.compile(r"[(\[【]")
# Between the languages of a bilingual heading, or before the part of a name.
DIVIDER = re.compile(
    rf"[/|:()\[\]【】]| [-–] |(?<=[{CHINESE}]) ?(?=[a-z])|(?<=[a-z]) ?(?=[{CHINESE}])"
)


@lru_cache(maxsize=4096)
def normalised(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", fold(heading[:MAX_HEADING]))


def folded(heading: str) -> str:
    """Folds the heading. A line break usually separates two languages, or a hint."""
    return fold(heading[:MAX_HEADING].strip().replace("\n", " / ").replace("_", " "))


def without_form_wording(text: str) -> str:
    """Turns the folded "2. your name (required) *" into " name () *"."""
    return POLITENESS.sub("", QUESTION_NUMBER.sub("", text))


def without_owner(text: str, *owners: re.Pattern[str]) -> str:
    """Returns "date of birth" for "child's date of birth", and "nom" for "nom de l'enfant"."""
    for owner in owners:
        text = owner.sub("\0", text)
    return OWNER_REMOVED.sub("", text)


def parts_of(text: str) -> list[str]:
    return [part for part in DIVIDER.split(text) if normalised(part)]
