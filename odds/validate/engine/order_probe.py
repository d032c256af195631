"""A short first run, which shows an engine's deal order and what its replies hold."""

from contextlib import closing
from functools import cache
from typing import NamedTuple

from odds.game.tableau import Tableau
from odds.validate.engine.cases import CARD_NAMED, CASE_CARDS, DEAL_ORDERS, DealOrder
from odds.validate.engine.connection import Connection
from odds.validate.engine.picker import CardPicker
from odds.validate.engine.replies import PAIRS, Reply, is_card, read_payouts, read_reply
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.observations import Observations, ObservedCoup
from odds.validate.faults.rule_faults import named_faults

_REQUESTS = 300
_FIRST_LOOK, _SHORTLIST = 50, 12
_MOST_BURNED = 3

_Request = tuple[str, ...]


class DealOrderProbe(NamedTuple):
    """`order` is the best there is, and `fits` says whether it is any good.

    `bet_names` are those of the payouts, and of the flags that have a bet's name.
    """

    order: DealOrder
    fits: bool
    shows_hands: bool
    bet_names: list[str]
    request: _Request


def probe_deal_order(connection: Connection, tableau: Tableau) -> DealOrderProbe:
    picker = CardPicker(4)
    # Low cards only: tens and sums past nine are where faults would muddle the picture.
    requests = [
        picker.completed(
            picker.pick(sorted((1, 2, 3, 4, 4, 3 + n % 3), key=lambda _: picker.below(10**6)))
        )[: CASE_CARDS - len(tableau.printed)]
        for n in range(_REQUESTS)
    ]
    replies = []
    names: dict[str, float] = {}
    with closing(connection.ask(requests.__getitem__, len(requests))) as answers:
        for answer in answers:
            replies.append(read_reply(answer))
            names |= read_payouts(answer) | {pair: 0 for pair in PAIRS if pair in answer}
    if any(reply.player or reply.banker for reply in replies):
        order, fits = _by_hands(requests, replies, tableau)
    else:
        order, fits = _by_winners(requests, replies, tableau)
    shows_hands = all(None not in reply for reply in replies)
    order = order if fits else DealOrder(order.name, tableau.printed)
    return DealOrderProbe(order, fits, shows_hands, [*names], requests[0])


def _orders(tableau: Tableau, most_burned: int = _MOST_BURNED) -> list[DealOrder]:
    burns = range(most_burned + 1)
    return [DealOrder(name, tableau.printed, burned) for burned in burns for name in DEAL_ORDERS]


def _by_hands(
    requests: list[_Request], replies: list[Reply], tableau: Tableau
) -> tuple[DealOrder, bool]:
    def placed(order: DealOrder) -> tuple[int, int]:
        """The hands that hold their first card, and those that hold their second."""
        held = [0, 0]
        for cards, reply in zip(map(order.unarranged, requests), replies, strict=True):
            for position in range(4):
                hand = reply.banker if position > 1 else reply.player
                held[position % 2] += any(is_card(card, cards[position]) for card in hand or ())
        return held[0], held[1]

    hands = sum(hand is not None for reply in replies for hand in reply[:2])
    for order in _orders(tableau):
        if placed(order) == (hands, hands):
            return order, True
    # A burn is an accusation, so it needs a perfect fit.
    order = max(_orders(tableau, 0), key=placed)
    firsts, seconds = placed(order)
    if seconds < 0.9 * firsts:
        order = DealOrder(order.name, tableau.printed, openings=(1, 2))
    return order, firsts >= 0.9 * hands


def _by_winners(
    requests: list[_Request], replies: list[Reply], tableau: Tableau
) -> tuple[DealOrder, bool]:
    """A fault in the draws can hide the order, so each order is tried with each fault."""
    seen = [ObservedCoup(None, None, reply.winner, None) for reply in replies]
    coups = {
        order: Observations([*map(order.unarranged, requests)], seen, CARD_NAMED, order.fixed_slots)
        for order in _orders(tableau)
    }

    @cache
    def misfits(guess: tuple[DealOrder, Dealer], count: int = _REQUESTS) -> int:
        return len(coups[guess[0]].misfits(guess[1], range(count)))

    right = Dealer(tableau)
    for order in coups:
        if not misfits((order, right)):
            return order, True
    dealers = [right, *(fault.given_to(right) for fault in named_faults(tableau))]
    guesses = [(order, dealer) for order in coups for dealer in dealers]
    for guess in guesses:
        if not misfits(guess, _FIRST_LOOK) and not misfits(guess):
            return guess[0], True
    best = min(
        sorted(guesses, key=lambda guess: misfits(guess, _FIRST_LOOK))[:_SHORTLIST], key=misfits
    )
    return best[0], misfits(best) <= (0 if best[0].burns else 0.35 * _REQUESTS)
