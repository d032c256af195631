"""The Shoe screen: cards in the order that they were seen, as coups and as odds."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, TypedDict

import odds
from bridge.printed import Json, priced
from bridge.table import Table, fresh_shoe, game_with, rules
from bridge.wording import FieldError, field
from odds.analysis.position import Turn, next_turn
from odds.game.cards import Card, Detail, parse_card, total
from odds.game.coup import Coup

BURNED = "x"  # before a card that was seen and joined no hand


class Request(TypedDict):
    table: Table
    cards: list[str]


class Position(NamedTuple):
    coup: Coup
    turn: Turn


def answer(request: Request) -> Json:
    table, cards = request["table"], request["cards"]
    shoe, keywords = fresh_shoe(table["decks"]), rules(table)
    seen = Counter(card.removeprefix(BURNED) for card in cards)
    with field("cards"):
        taken = Counter({parse_card(card): count for card, count in seen.items()})
        left = shoe.stock.without(taken, "that", "the whole shoe")
    finished, dealt = _coups(table["game"], cards)
    now = _position(table["game"], dealt)
    shown = finished[-1] if finished and not dealt else now
    deal = {
        "next": now.turn.side,
        "reason": shown.turn.reason,
        "inProgress": bool(dealt),
        "hands": {
            side: {"cards": list(map(str, hand)), "total": total(hand) if hand else None}
            for side, hand in shown.coup._asdict().items()
        },
        "coups": [_summary(position.coup) for position in finished],
        "left": None if shoe.infinite else _counts(left.blurred(Detail.RANKS).by_kind()),
    }
    hands = now.coup._asdict() if dealt else {}
    try:
        with field("cards"):
            gone = seen - Counter(dealt)
            result = odds.compute(shoe.remove(gone) if gone else shoe, **keywords, **hands)
    except FieldError as error:
        # The last coup of a shoe has a result, though too few cards are left to price another.
        return deal | {"odds": None, "whyNoOdds": error.message}
    return deal | {"odds": priced(result, with_lines=False), "whyNoOdds": ""}


def _counts(by_card: dict[Card, int]) -> dict[str, int]:
    return {str(card): count for card, count in by_card.items()}


def _coups(game: str, cards: list[str]) -> tuple[list[Position], tuple[str, ...]]:
    """The coups that are over, and the cards of the one that is not."""
    finished = []
    dealt: tuple[str, ...] = ()
    for card in cards:
        if not card.startswith(BURNED):
            dealt += (card,)
            if (position := _position(game, dealt)).turn.side is None:
                finished.append(position)
                dealt = ()
    return finished, dealt


# Every tap replays the shoe, and all but its last card were worked out before.
@lru_cache(maxsize=4096)
def _position(game: str, dealt: tuple[str, ...]) -> Position:
    tableau = game_with(game).tableau
    coup = Coup().with_printed(tableau)
    if dealt:
        coup, turn = _position(game, dealt[:-1])
        side = str(turn.side)
        coup = coup._replace(**{side: (*getattr(coup, side), parse_card(dealt[-1]))})
    return Position(coup, next_turn(coup, tableau))


@lru_cache(maxsize=1024)
def _summary(coup: Coup) -> str:
    return f"{coup.ending.result}: {coup}"
