"""One coefficient of a ratio of two polynomials, by Bostan and Mori's halving.

Multiplying top and bottom by bottom(-z) leaves only even powers below. So half of the powers above
can go, and the wanted power is halved. The bottom's first term must be 1.
"""

from fractions import Fraction
from itertools import zip_longest
from operator import mul

from odds.risk.bounds import Bounds

Coefficients = list[int]


def coefficient(top: Coefficients, bottom: Coefficients, power: int) -> int:
    """The coefficient of z^power in top / bottom."""
    while power:
        top, bottom = _halved(top, bottom, power)
        power //= 2
    return top[0]


def coefficient_within(
    top: Coefficients, bottom: Coefficients, power: int, total: int, bits: int
) -> Bounds:
    """Bounds on the coefficient over total^power, which is a chance, working to so many bits."""
    top, bottom = (
        [(term << bits) // total**place for place, term in enumerate(terms)]
        for terms in (top, bottom)
    )
    # The most that the errors of either polynomial's terms add up to, in units of the last bit.
    error = len(top) + len(bottom)
    while power:
        # Let |a| be the sum of a's terms, without their signs. If A and B are within the error of
        # a and b, then |AB - ab| <= (|a| + |b| + error) error. Rounding adds under 1 for each term.
        size = max(sum(map(abs, top)), sum(map(abs, bottom)))
        top, bottom = ([term >> bits for term in terms] for terms in _halved(top, bottom, power))
        error = ((2 * size + error) * error >> bits) + 1 + len(top) + len(bottom)
        power //= 2
        if error >> bits:
            return Bounds(Fraction(0), Fraction(1))
    return Bounds(Fraction(top[0] - error, 1 << bits), Fraction(top[0] + error, 1 << bits))


def product(first: Coefficients, second: Coefficients) -> Coefficients:
    """The product of two polynomials, whose terms go from the lowest power up."""
    first, second = sorted((first, second), key=len)
    return _terms(first, second, range(len(first) + len(second) - 1))


def quotient(top: Coefficients, bottom: Coefficients) -> Coefficients:
    """One polynomial over another that divides it."""
    terms: Coefficients = []
    for term in top[: len(top) - len(bottom) + 1]:
        terms.append(term - sum(map(mul, bottom[1:], reversed(terms))))
    return terms


def added(first: Coefficients, second: Coefficients) -> Coefficients:
    """The sum of two polynomials, with no zeros at its high end."""
    terms = [a + b for a, b in zip_longest(first, second, fillvalue=0)]
    while terms and not terms[-1]:
        terms.pop()
    return terms


def _halved(
    top: Coefficients, bottom: Coefficients, power: int
) -> tuple[Coefficients, Coefficients]:
    """The top and the bottom for half the power, without the terms that lie beyond it."""
    mirror = [-term if place % 2 else term for place, term in enumerate(bottom)]
    return (
        _terms(top, mirror, range(power % 2, min(power + 1, len(top) + len(bottom)), 2)),
        _terms(bottom, mirror, range(0, min(power + 1, 2 * len(bottom)), 2)),
    )


def _terms(first: Coefficients, second: Coefficients, places: range) -> Coefficients:
    last, backward = len(second) - 1, second[::-1]
    return [
        sum(map(mul, first[max(place - last, 0) : place + 1], backward[max(last - place, 0) :]))
        for place in places
    ]
