"""Ways in few terms.

A monomial here may hold fewer cards than there are slots, and the kernel fills the rest with any
cards. Spelling those out can lose the zeros of a rare event: the cards of a tie always have an
even sum, but not with one more card after them.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from odds.bets.bet import Bet
from odds.game.cards import Detail
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.ways.lines import LineCounter
from odds.ways.polynomial import BASE, Terms, _terms_by_question, exponents, polynomial


def line_terms(bet: Bet, tableau: Tableau) -> Sequence[Terms]:
    """The terms of each line, then of the losing rest."""
    if bet.needs > Detail.VALUES:
        return polynomial(bet, tableau).lines
    counter = LineCounter(bet, tableau)
    counter.ways(Shoe.from_decks("inf").stock)  # Refuses a bet that is too costly to count.
    lines = [Counter[int]() for _ in bet.line_names]
    for (question, _, _), terms in _terms_by_question(counter).items():
        lines[question.line].update(terms)
    return lines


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
