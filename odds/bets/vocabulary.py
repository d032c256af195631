"""The words of a condition: each name and constant, with its type and its Expression."""

from typing import NamedTuple

from odds.bets.expressions import CARD_ATTRIBUTES, Expression
from odds.errors import OddsError, did_you_mean, quoted
from odds.game.cards import RANKS, SUITS, Detail
from odds.game.coup import HAND_SLOTS, OPENING_SLOTS, OTHER_SIDE, SLOTS

MAX_INTEGER = 10**6

CARD_WORDS = (*CARD_ATTRIBUTES, "order")
NUMBER, FLAG = "number", "yes-or-no test"
STRINGS = {"rank": RANKS, "suit": SUITS, "color": ("red", "black")}
NEEDS = {"rank": Detail.RANKS, "suit": Detail.SUITS, "color": Detail.SUITS}


class Term(NamedTuple):
    kind: str
    expression: Expression
    scope: tuple[int, ...] = ()


def card_term(slot: int, attribute: str, scope: tuple[int, ...] = ()) -> Term:
    if attribute == "order":
        # Read through the rank, so that counting has no further attribute to tell cards apart by.
        return Term(NUMBER, ("order", ("card", slot, "rank")), scope)
    return Term(NUMBER if attribute == "value" else attribute, ("card", slot, attribute), scope)


def _vocabulary() -> dict[str, Term]:
    facts = {"tie": FLAG, "margin": NUMBER, "card_count": NUMBER}
    names = {}
    for side, slots in HAND_SLOTS.items():
        facts |= {f"{side}.total": NUMBER, f"{side}.card_count": NUMBER}
        facts |= {f"{side}.natural": FLAG, f"{side}.wins": FLAG}
        both = {name: [("card", slot, name) for slot in slots[:2]] for name in CARD_ATTRIBUTES}
        names[f"{side}.initial_total"] = Term(NUMBER, ("%", ("+", *both["value"]), 10), slots[:2])
        names[f"{side}.pair"] = Term(FLAG, ("==", *both["rank"]), slots[:2])
        names[f"{side}.suited"] = Term(FLAG, ("==", *both["suit"]), slots[:2])
        for position, slot in zip(("first", "second", "third"), slots, strict=True):
            for name in CARD_WORDS:
                names[f"{side}.{position}.{name}"] = card_term(slot, name, (slot,))
    return names | {name: Term(kind, ("fact", name)) for name, kind in facts.items()}


NAMES = _vocabulary()
# The names that stand for a hand of one side or the other, by who won.
ROLES = {side: {"winner": side, "loser": other} for side, other in OTHER_SIDE.items()}
COUNTS = {"count": tuple(SLOTS), "opening.count": OPENING_SLOTS} | {
    f"{side}.count": slots for side, slots in HAND_SLOTS.items()
}
WAS_DEALT = {
    slots[2]: ("==", ("fact", f"{side}.card_count"), 3) for side, slots in HAND_SLOTS.items()
}


def unknown_name(name: str, counting: bool) -> OddsError:
    """The error for a name that is no word, with the nearest that is one."""
    if name in ROLES["player"]:
        hint = f"Ask about its hand, like {name}.total, or about who won, like banker.wins."
    else:
        of_a_hand = [word.removeprefix("player") for word in NAMES if word.startswith("player")]
        by_role = [role + word for role in ROLES["player"] for word in of_a_hand]
        known = [*NAMES, *by_role, *(CARD_WORDS if counting else ())]
        hint = did_you_mean(name, known, "Names look like tie or banker.total; text needs quotes.")
    return OddsError(f"unknown name {quoted(name)}. {hint}")


def constant_term(constant: int | str) -> Term:
    if isinstance(constant, bool):
        return Term(FLAG, constant)
    if isinstance(constant, int):
        if constant > MAX_INTEGER:
            raise OddsError(f"integers go up to {MAX_INTEGER:,}. Use a smaller one.")
        return Term(NUMBER, constant)
    for kind, strings in STRINGS.items():
        if constant in strings:
            return Term(kind, constant)
    raise OddsError(
        f"{quoted(constant)} is not a rank ('A', '2' to '9', 'T', 'J', 'Q', 'K'), a suit "
        "('c', 'd', 'h', 's') or a color ('red', 'black'). Use one of those."
    )
