"""Ways in few terms.

A monomial here may hold fewer cards than there are slots, and the kernel fills the rest with any
cards. Spelling those out can lose the zeros of a rare event: the cards of a tie always have an
even sum, but not with one more card after them.
"""

from itertools import pairwise

from odds.ways.polynomial import BASE, Terms, exponents


def shorter(terms: Terms, kinds: int, slots: int) -> Terms:
    """The terms as they are, or with every slot spelled out if that merges them into fewer."""
    by_cards: list[dict[int, int]] = [{} for _ in range(slots + 1)]
    for monomial, coefficient in terms.items():
        by_cards[sum(exponents(monomial, kinds))][monomial] = coefficient
    if not by_cards[slots]:
        return terms
    for fewer, more in pairwise(by_cards):
        for step in (BASE**kind for kind in range(kinds)):
            for monomial, coefficient in fewer.items():
                more[monomial + step] = more.get(monomial + step, 0) + coefficient
    return min(terms, {m: c for m, c in by_cards[slots].items() if c}, key=len)
