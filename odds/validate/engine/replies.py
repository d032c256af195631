"""Read an engine's reply."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import isfinite
from typing import Any, NamedTuple

from odds.bets.outcomes import WINNERS
from odds.errors import OddsError
from odds.game.cards import Card, parse_card, parse_cards, spell
from odds.numbers import parse_number
from odds.validate.engine.cases import CARD_NAMED, CASE_CARDS, DealOrder
from odds.validate.faults.observations import STRAY, ObservedCoup

ShownHand = tuple[Card, ...]

TOTALS, PAIRS = ("player_total", "banker_total"), ("player_pair", "banker_pair")
CLAIMS = (*TOTALS, "natural", *PAIRS)
KEYS = frozenset(("player", "banker", "winner", *CLAIMS, "payouts"))
# What programs put after the rank of a card that has no suit.
_NO_SUIT = re.compile(r"(?i)(?<=[0-9atjqk])(x|[?*_]|none|null|undefined)(?![^\s,-])")


class Reply(NamedTuple):
    player: ShownHand | None
    banker: ShownHand | None
    winner: str

    def __str__(self) -> str:
        sides = (("Player", self.player), ("Banker", self.banker))
        hands = (f"{side} {spell(hand)}" for side, hand in sides if hand)
        return ", ".join([*hands, f"winner {self.winner}"])


class BadReplyError(Exception):
    """A reply breaks the protocol. It is kept whole, so that its secrets can be hidden."""

    def __init__(self, reply: object, cause: str) -> None:
        self.reply, self.cause = reply, cause


def read_reply(reply: Any) -> Reply:
    """The hands and the winner. Payouts are read by `read_payouts`."""
    if not isinstance(reply, Mapping):
        raise BadReplyError(reply, 'it must be an object, like {"winner": "banker"}.')
    winner = reply.get("winner")
    if not isinstance(winner, str) or winner.lower() not in WINNERS:
        raise BadReplyError(reply, '"winner" must be "player", "banker" or "tie".')
    try:
        return Reply(_hand(reply.get("player")), _hand(reply.get("banker")), winner.lower())
    except OddsError as error:
        raise BadReplyError(reply, f"a hand must be a list of the cards it took: {error}") from None


def _hand(cards: Any) -> ShownHand | None:
    if cards is None:
        return None
    if isinstance(cards, str):
        return parse_cards(_NO_SUIT.sub("", cards))
    if not isinstance(cards, list | tuple) or not all(type(card) in (str, int) for card in cards):
        raise OddsError('write it like ["Ks", "5h"].')
    return tuple(map(_card, cards))


@lru_cache(maxsize=1024)
def _card(text: str | int) -> Card:
    return parse_card(_NO_SUIT.sub("", text) if isinstance(text, str) else text)


def read_payouts(reply: Mapping[str, Any]) -> dict[str, float]:
    payouts = reply.get("payouts")
    if payouts is None:
        return {}
    if type(payouts) is dict and all(
        type(pay) in (int, float) and -1e18 < pay < 1e18 for pay in payouts.values()
    ):
        return payouts
    try:
        paid = {
            str(bet): float(parse_number(pay) if isinstance(pay, str | bool) else pay)
            for bet, pay in payouts.items()
        }
        if all(map(isfinite, paid.values())):
            return paid
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    raise BadReplyError(payouts, '"payouts" must give a number for each bet, like {"tie": -1}.')


def is_card(reported: Card, name: str) -> bool:
    """Whether a reported card, which may leave out its suit or its rank, is the one dealt.

    An engine may give any suit to a printed card that has none.
    """
    dealt = CARD_NAMED[name]
    return reported == dealt or (
        reported.value == dealt.value
        and reported.rank in (None, dealt.rank)
        and (dealt.suit is None or reported.suit in (None, dealt.suit))
    )


def what_it_shows(reply: Reply, cards: Sequence[str], order: DealOrder) -> ObservedCoup:
    """What a reply shows about the coup dealt from a case's `cards`."""
    if reply.player is None and reply.banker is None:
        return ObservedCoup(None, None, reply.winner, None)
    for opening in order.openings:
        player, banker = (None if hand is None else len(hand) + 2 - opening for hand in reply[:2])
        for player_cards in (2, 3) if player is None else (player,):
            dealt = order.hands(max(player_cards, 2), max(banker or 2, 2), opening)
            if all(map(_was_dealt, reply[:2], dealt, (cards, cards))):
                return ObservedCoup(player, banker, reply.winner, opening)
    player, banker = (None if hand is None else len(hand) for hand in reply[:2])
    return ObservedCoup(player, banker, reply.winner, STRAY)


def _was_dealt(hand: ShownHand | None, positions: list[int], cards: Sequence[str]) -> bool:
    return hand is None or (
        max(positions) < CASE_CARDS and _holds(hand, [cards[n] for n in positions])
    )


def _holds(hand: ShownHand, names: list[str]) -> bool:
    """Whether a hand is these cards. An engine may sort a hand, so any order will do."""
    if len(hand) != len(names):
        return False
    if all(map(is_card, hand, names)):
        return True
    names.sort(key=len, reverse=True)  # One with no suit fits most cards, so it is tried last.
    for card in sorted(hand, key=lambda card: -card.detail):
        match = next((name for name in names if is_card(card, name)), None)
        if match is None:
            return False
        names.remove(match)
    return True
