"""What the coups that failed have in common, and the others do not."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from odds.game.cards import RANKS, SUITS, Card, total
from odds.game.coup import Coup
from odds.game.tableau import spell_numbers
from odds.validate.faults.observations import spread

Item = TypeVar("Item")

_FEWEST_FAILURES = 5
_LOOKED_AT = 1500
_MOST_TRAITS = 3
_LEAST_RULED_OUT = 0.3
_SUIT_NAMES = dict(zip("cdhs", ("club", "diamond", "heart", "spade"), strict=True))


class _Trait(NamedTuple):
    """`words` takes the values that the failures have. It gives "" if they say nothing useful."""

    of: Callable[[Coup], Any]
    words: Callable[[set[Any]], str]


def _flag(test: Callable[[Coup], bool], yes: str, no: str = "") -> _Trait:
    return _Trait(test, lambda values: "" if len(values) > 1 else yes if True in values else no)


def _number(of: Callable[[Coup], int], name: str) -> _Trait:
    return _Trait(of, lambda values: f"{name} is {spell_numbers(values)}")


def _card(side: int, place: int, name: str) -> _Trait:
    def rank(coup: Coup) -> str | None:
        hand = coup[side]
        return _rank(hand[place]) if len(hand) > place else None

    def words(ranks: set[str | None]) -> str:
        if None in ranks or len(ranks) > len(RANKS) // 2:
            return ""
        listed = " or ".join(rank for rank in (*RANKS, "0") if rank in ranks)
        return f"{name} is {'an' if listed[0] in 'A8' else 'a'} {listed}"

    return _Trait(rank, words)


def _rank(card: Card) -> str:
    return card.rank or "0"


def _of_one_hand(side: int, name: str) -> Iterator[_Trait]:
    yield _flag(lambda coup: len(coup[side]) > 2, f"{name} draws", f"{name} stands")
    yield _number(lambda coup: total(coup[side][:2]), f"{name}'s opening total")
    yield _number(lambda coup: total(coup[side]), f"{name}'s final total")
    for place, nth in enumerate(("first", "second", "third")):
        yield _card(side, place, f"{name}'s {nth} card")
    yield _flag(lambda coup: len({*map(_rank, coup[side][:2])}) == 1, f"{name} has a pair")


def _holding(field: str, value: str, name: str) -> _Trait:
    def test(coup: Coup) -> bool:
        return any(getattr(card, field) == value for hand in coup for card in hand)

    return _flag(test, f"{name} is among the cards dealt")


_TRAITS = (
    _flag(lambda coup: coup.has_natural, "there is a natural", "there is no natural"),
    _Trait(lambda coup: coup.winner, lambda won: f"the winner is {' or '.join(sorted(won))}"),
    *_of_one_hand(0, "Player"),
    *_of_one_hand(1, "Banker"),
    _number(lambda coup: abs(total(coup.player) - total(coup.banker)), "the margin"),
    *(_holding("rank", rank, f"{'an' if rank in 'A8' else 'a'} {rank}") for rank in RANKS),
    *(_holding("suit", suit, f"a {_SUIT_NAMES[suit]}") for suit in SUITS),
)


def shared_traits(
    failures: Sequence[Item], others: Sequence[Item], coup: Callable[[Item], Coup]
) -> str:
    """`only when Player's third card is a 9`, or "". It is true of every one of the failures."""
    if len(failures) < _FEWEST_FAILURES:
        return ""
    chosen = _most_telling(
        *(list(map(coup, spread(own, _LOOKED_AT))) for own in (failures, others))
    )
    for each in map(coup, failures if chosen else ()):
        for trait, values in chosen.items():
            values.add(trait.of(each))
    words = " and ".join(filter(None, (trait.words(values) for trait, values in chosen.items())))
    return words and f"only when {words}"


def _most_telling(failed: list[Coup], rest: list[Coup]) -> dict[_Trait, set[Any]]:
    """The traits that rule out most of the `rest`, with the values that they have in `failed`."""
    traits = {trait: set(map(trait.of, failed)) for trait in _TRAITS}
    # With few failures, a trait with nearly as many values would be shared by chance.
    traits = {t: v for t, v in traits.items() if t.words(v) and 4 * len(v) <= len(failed)}
    chosen: dict[_Trait, set[Any]] = {}
    while traits and len(chosen) < _MOST_TRAITS:
        alike = {t: [each for each in rest if t.of(each) in traits[t]] for t in traits}
        best = min(alike, key=lambda trait: len(alike[trait]))
        if len(alike[best]) >= (1 - _LEAST_RULED_OUT) * len(rest):
            break
        chosen[best], rest = traits.pop(best), alike[best]
    return chosen
