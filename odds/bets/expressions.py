"""Conditions as trees of tuples, and how a tree shrinks as more of a coup becomes known."""

import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum
from functools import cache
from typing import Any

from odds.game.cards import RANKS, TEN_RANKS, Card
from odds.game.coup import SLOTS, Ending
from odds.game.tableau import LOWEST_NATURAL

# A constant, or a tuple of an operator and its operands. The leaves are ("fact", name), for what
# the Ending shows, and ("card", slot, attribute).
Expression = Any
Knowledge = Mapping[Expression, Expression]

# The rank of a card that is known to be worth zero.
TEN_RANK = "ten rank"
CARD_ATTRIBUTES = ("value", "rank", "suit", "color")


class Void(Enum):
    """What stands in for a value that does not exist."""

    NOT_DEALT = 1
    DIVIDED_BY_ZERO = 2


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.mod,
}
_ORDERS = {rank: order for order, rank in enumerate(RANKS, 1)}
_FUNCTIONS: dict[str, Callable[..., int]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "order": _ORDERS.__getitem__,
}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}


def winner_knowledge(winner: str) -> Knowledge:
    """The facts that follow from who won."""
    names = {"player": "player.wins", "banker": "banker.wins", "tie": "tie"}
    return {("fact", name): winner == side for side, name in names.items()}


@cache
def ending_knowledge(ending: Ending) -> Knowledge:
    """Every fact, and the absence of the third cards that were not dealt."""
    player, banker, player_cards, banker_cards = ending
    facts: dict[str, int] = {
        "margin": abs(player - banker),
        "card_count": player_cards + banker_cards,
    }
    for side, own, cards in (("player", player, player_cards), ("banker", banker, banker_cards)):
        facts[f"{side}.total"] = own
        facts[f"{side}.card_count"] = cards
        facts[f"{side}.natural"] = cards == 2 and own >= LOWEST_NATURAL
    known: dict[Expression, Expression] = {("fact", name): fact for name, fact in facts.items()}
    known.update(winner_knowledge(ending.winner))
    for slot in set(SLOTS).difference(ending.slots):
        known.update({("card", slot, attribute): Void.NOT_DEALT for attribute in CARD_ATTRIBUTES})
    return known


@cache
def card_knowledge(slot: int, card: Card) -> Knowledge:
    """As much of the card in `slot` as `card` shows."""
    shown = {name: getattr(card, name) for name in CARD_ATTRIBUTES}
    shown |= {"rank": card.rank or ("card", slot, TEN_RANK), TEN_RANK: card.rank}
    return {("card", slot, name): part for name, part in shown.items() if part is not None}


def leaves(expression: Expression) -> Iterator[Expression]:
    """The facts and card attributes that an expression still reads."""
    stack = [expression]
    while stack:
        node = stack.pop()
        if type(node) is tuple:
            if node[0] in ("fact", "card"):
                yield node
            else:
                stack += node[1:]


def simplify(expression: Expression, known: Knowledge) -> Expression:
    """What is left to decide once `known` is filled in: a constant, if nothing is."""
    if type(expression) is not tuple:
        return expression
    op = expression[0]
    if op == "fact" or op == "card":
        return known.get(expression, expression)
    if op == "and" or op == "or":
        return _join(op, expression[1:], known)
    if op == "count":
        return _count(expression[1], [simplify(term, known) for term in expression[2:]])
    if op in _FUNCTIONS:
        return _call(op, [simplify(operand, known) for operand in expression[1:]])
    left = simplify(expression[1], known)
    if op == "not":
        return ("not", left) if type(left) is tuple else left if type(left) is Void else not left
    right = simplify(expression[2], known)
    return _calculate(op, left, right) if op in _ARITHMETIC else _compare(op, left, right)


def _join(op: str, operands: tuple[Expression, ...], known: Knowledge) -> Expression:
    decisive = op == "or"
    undecided = []
    for operand in operands:
        rest = simplify(operand, known)
        if rest is decisive:
            return decisive
        if type(rest) is not bool and rest not in undecided:
            undecided.append(rest)
    if len(undecided) > 1:
        return (op, *undecided)
    return undecided[0] if undecided else not decisive


def _count(so_far: int, terms: list[Expression]) -> Expression:
    if Void.DIVIDED_BY_ZERO in terms:
        return Void.DIVIDED_BY_ZERO
    so_far += terms.count(True)
    undecided = [term for term in terms if type(term) is tuple]
    return ("count", so_far, *undecided) if undecided else so_far


def _call(function: str, operands: list[Expression]) -> Expression:
    if Void.NOT_DEALT in operands:
        return Void.NOT_DEALT
    if tuple in map(type, operands):
        return (function, *operands)
    if Void.DIVIDED_BY_ZERO in operands:
        return Void.DIVIDED_BY_ZERO
    return _FUNCTIONS[function](*operands)


def _calculate(op: str, left: Expression, right: Expression) -> Expression:
    if left is Void.NOT_DEALT or right is Void.NOT_DEALT:
        return Void.NOT_DEALT
    if type(left) is tuple or type(right) is tuple:
        return (op, left, right)
    if type(left) is Void or type(right) is Void or (op == "%" and right == 0):
        return Void.DIVIDED_BY_ZERO
    return _ARITHMETIC[op](left, right)


def _compare(op: str, left: Expression, right: Expression) -> Expression:
    if left is Void.NOT_DEALT or right is Void.NOT_DEALT:
        return False
    if type(left) is not tuple and type(right) is not tuple:
        if type(left) is Void or type(right) is Void:
            return Void.DIVIDED_BY_ZERO
        return _COMPARISONS[op](left, right)
    # Deciding early is what spares most cards from being refined to a rank or a suit.
    answers = {_COMPARISONS[op](a, b) for a in _candidates(left) for b in _candidates(right)}
    return answers.pop() if len(answers) == 1 else (op, left, right)


def _candidates(expression: Expression) -> Collection[Expression]:
    """Every value that an expression could yet take, or nothing if that is not plain to see."""
    if type(expression) is not tuple:
        return () if type(expression) is Void else (expression,)
    if expression[0] == "count":
        return range(expression[1], expression[1] + len(expression) - 1)
    if expression[0] == "order":
        return [_ORDERS[rank] for rank in _candidates(expression[1])]
    return TEN_RANKS if expression[0] == "card" and expression[2] == TEN_RANK else ()
