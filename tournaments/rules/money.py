"""Amounts of money: exact decimals, as people write them, and shared out in whole pennies."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from babel import numbers

from games.messages import _

PENNY = Decimal("0.01")
MAX_AMOUNT = Decimal(999_999_999)
FREE = {"free", "none", "nil", "gratis", "gratuit", "gratuito", "kostenlos", "frei", "免费"}
# A sign or a currency may stand on either side, and "10,-" is a whole amount.
WRITTEN = re.compile(
    r"(?P<before>[^\d]*?)(?P<number>\d[\d.,'’ ]*?|[.,]\d\d?)"
    r"(?:[.,]-{1,2}|[.,]–)?(?P<after>[^\d.,]*\.?)"
)
CURRENCY_WORDS = {"pound", "pounds", "euro", "euros", "dollar", "dollars", "kr", "fr", "zł", "元"}
CURRENCY_SIGN = re.compile(r"[A-Z]{0,2}[$£€¥₹₩₪₺₽₴₱₦฿]")


def is_currency(code: str) -> bool:
    return bool(numbers.is_currency(code))


def smallest_unit(currency: str) -> Decimal:
    """A penny, or 1 in a currency that has no coins below that, such as the yen."""
    return Decimal(1) if currency and not numbers.get_currency_precision(currency) else PENNY


def read_amount(text: str) -> Decimal:
    """Reads "£10", "10,50 €", "1,250.00" or "free". Raises ValueError, which says why not.

    >>> read_amount("EUR 1.250,5")
    Decimal('1250.50')
    """
    typed = " ".join(text.split())
    if typed.casefold() in FREE:
        return Decimal("0.00")
    found = WRITTEN.fullmatch(typed.replace("−", "-")) if len(typed) <= 40 else None
    around = [found["before"].strip(), found["after"].strip()] if found else []
    negative = found is not None and around[0].count("-") == 1
    marks = [around[0].replace("-", "", 1).strip(), around[1]] if found else []
    if found is None or not all(map(_is_currency_mark, marks)):
        raise ValueError(_("“%(text)s” is not an amount of money.") % {"text": typed[:40]})
    amount = _number(found["number"].strip(), typed)
    if amount > MAX_AMOUNT:
        raise ValueError(_("“%(text)s” is too large an amount.") % {"text": typed})
    return (-amount if negative and amount else amount).quantize(PENNY)


def _is_currency_mark(text: str) -> bool:
    word = text.removesuffix(".")
    known = word.casefold() in CURRENCY_WORDS or is_currency(word.upper())
    return not text or known or bool(CURRENCY_SIGN.fullmatch(word))


def _number(digits: str, typed: str) -> Decimal:
    """Money has at most two decimals, so a mark before three digits separates thousands."""
    whole, pennies = digits, "0"
    if decimals := re.fullmatch(r"(.*)[.,](\d\d?)", digits):
        whole, pennies = decimals[1] or "0", decimals[2]
    grouped = re.fullmatch(r"[1-9]\d{0,2}([.,'’ ])\d{3}(\1\d{3})*", whole)
    same_mark = grouped and decimals and grouped[1] == digits[len(whole)]
    if same_mark or not (grouped or whole.isdecimal()):
        raise ValueError(_("“%(text)s” is not an amount of money.") % {"text": typed})
    if grouped and not decimals and grouped[1] == "." and not grouped[2]:
        message = _("“%(text)s” could have decimals or thousands. Write it without the point.")
        raise ValueError(message % {"text": typed})
    return Decimal(f"{re.sub('[^0-9]', '', whole) or int(whole)}.{int(pennies):0{len(pennies)}}")


def written_amount(amount: Decimal, currency: str, locale: str = "en_GB") -> str:
    """Without a currency, it is the bare number with two decimals."""
    if not currency:
        return numbers.format_decimal(amount, "#,##0.00", locale)
    exact = amount % smallest_unit(currency) == 0
    return numbers.format_currency(amount, currency, locale=locale, currency_digits=exact)


def shared_out(total: Decimal, weights: Sequence[Decimal | int], unit: Decimal) -> list[Decimal]:
    """Splits a total in proportion to the weights, in whole units that add up to it exactly.

    The odd units go to the largest remainders and, among equal ones, to the first.

    >>> shared_out(Decimal(10), [1, 1, 1], PENNY)
    [Decimal('3.34'), Decimal('3.33'), Decimal('3.33')]
    """
    unit = unit if total % unit == 0 else PENNY
    units, whole = int(total / unit), sum(map(Fraction, weights))
    exact = [units * Fraction(weight) / whole if whole else Fraction(0) for weight in weights]
    shares = [int(share) for share in exact]
    odd = units - sum(shares) if whole else 0
    for at in sorted(range(len(exact)), key=lambda at: shares[at] - exact[at])[:odd]:
        shares[at] += 1
    return [(share * unit).quantize(PENNY) for share in shares]
