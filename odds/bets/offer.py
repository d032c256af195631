"""When a bet that is made during the coup exists."""

from dataclasses import dataclass, field

from odds.bets.conditions import Condition, parse_condition
from odds.errors import OddsError, quoted
from odds.game.coup import BANKER_FIRST, BANKER_SECOND, PLAYER_FIRST, PLAYER_SECOND, PLAYER_THIRD

_ORDER_SHOWN = (PLAYER_FIRST, BANKER_FIRST, PLAYER_SECOND, BANKER_SECOND, PLAYER_THIRD)


@dataclass(frozen=True)
class Offer:
    """The bet is made once `after` cards are shown, if they meet `when`."""

    after: int
    when: Condition
    place: str = field(default="", compare=False)

    @property
    def slots(self) -> tuple[int, ...]:
        """Those that are shown."""
        return _ORDER_SHOWN[: self.after]

    @property
    def conditions(self) -> list[Condition]:
        """All that must hold. A fifth card is shown only if Player draws it."""
        drew = [parse_condition("player.card_count == 3")] if PLAYER_THIRD in self.slots else []
        return [*drew, self.when]


def parse_after(after: str) -> int:
    """How many cards are shown before the bet is made."""
    if after not in map(str, range(1, len(_ORDER_SHOWN) + 1)):
        raise OddsError(
            f"a bet is offered after 1 to {len(_ORDER_SHOWN)} cards, not {quoted(after)}. "
            "Write it like after = 4."
        )
    return int(after)
