"""The rule faults that have a name, as changes to a Dealer."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from odds.game.tableau import LOWEST_NATURAL, Tableau, spell_numbers
from odds.validate.faults.dealer import PLAYER, TEN, Dealer, Decision


class Fault(NamedTuple):
    """`changes` are fields of a Dealer."""

    words: str
    changes: Mapping[str, Any]

    def given_to(self, dealer: Dealer) -> Dealer:
        flips = dealer.flips | self.changes.get("flips", frozenset())
        return dealer._replace(**{**self.changes, "flips": flips})

    def taken_from(self, dealer: Dealer) -> Dealer:
        right = {field: Dealer._field_defaults[field] for field in self.changes}
        flips = dealer.flips - self.changes.get("flips", frozenset())
        return dealer._replace(**{**right, "flips": flips})


_AFTER_A_NATURAL = (
    "Someone draws after a natural: {}; the rules end the coup on either hand's 8 or 9"
)
AGAIN = "{} draws again and again; the rules give it one third card at most"
_COURTS = "J, Q and K count 1, 2 and 3 (or 11, 12 and 13); the rules count them 0"
_UNCUT = "Totals are not cut to the last digit before {}"
_TABLE_IF_STOOD = "When Player stands, Banker uses the third-card table"
_STORED_AS_TEN = "a ten is stored as 10 and tested as 0"


def _uncut_faults() -> Iterator[Fault]:
    for points, tens in (((0, 0, 0, 0), ""), ((10, 10, 10, 10), ", and tens and courts count 10")):
        for uncut, words in {
            ("natural", "player", "banker"): "the decision to draw",
            ("player", "banker"): "the decision to draw",
            ("player",): "Player's decision to draw",
            ("banker",): "Banker's decision to draw",
            ("natural",): "the test for a natural",
            ("winner",): "the hands are compared",
            ("natural", "player", "banker", "winner"): "any decision",
        }.items():
            changes = {"uncut": uncut, "points": points}
            yield Fault(_UNCUT.format(words) + tens, changes)
            if "natural" in uncut:
                yield Fault(_UNCUT.format(words) + tens, changes | {"naturals": "8 or 9 exactly"})
        yield Fault(
            f"Totals are not cut to the last digit: ten is taken off only once{tens}",
            {"cuts_once": True, "points": points},
        )


# Faults that no tableau can express.
HABITS = (
    Fault(
        "Banker's rule is read on Player's total, not on the value of Player's third card",
        {"against": "total"},
    ),
    Fault(_AFTER_A_NATURAL.format("naturals are ignored"), {"naturals": "never"}),
    Fault(_AFTER_A_NATURAL.format("only Player's is noticed"), {"naturals": "player"}),
    Fault(_AFTER_A_NATURAL.format("only Banker's is noticed"), {"naturals": "banker"}),
    Fault(_AFTER_A_NATURAL.format("only an 8 is noticed"), {"naturals": "8"}),
    Fault(_AFTER_A_NATURAL.format("only a 9 is noticed"), {"naturals": "9"}),
    Fault(f"{_TABLE_IF_STOOD}, on Player's second card", {"if_stood": "last card"}),
    Fault(f"{_TABLE_IF_STOOD}, on the next card of the shoe", {"if_stood": "next card"}),
    Fault(_COURTS, {"points": (0, 1, 2, 3)}),
    Fault(_COURTS, {"points": (10, 11, 12, 13)}),
    Fault("A ten counts 1; the rules count it 0", {"points": (1, 0, 0, 0)}),
    Fault(
        f"A ten is not treated like a court card, as when {_STORED_AS_TEN}",
        {"points": (10, 0, 0, 0)},
    ),
    *_uncut_faults(),
    *(
        Fault(AGAIN.format("Banker"), {"repeats": how})
        for how in ("by the rule", "up to 5", "up to 5 only")
    ),
    Fault("Two naturals always tie; the rules let a 9 beat an 8", {"names": "naturals tie"}),
    Fault("Player and Banker are swapped in naming the winner", {"names": "swapped"}),
    Fault("A tie is given to Banker", {"names": "ties to banker"}),
    Fault("A tie is given to Player", {"names": "ties to player"}),
)
_COMMON_HABITS = (
    {"against": "total"},
    {"naturals": "never"},
    {"points": (0, 1, 2, 3)},
    {"uncut": ("player", "banker"), "points": (0, 0, 0, 0)},
    {"uncut": ("natural", "player", "banker"), "points": (0, 0, 0, 0)},
)


def patterns(tableau: Tableau) -> list[Fault]:
    """Faults that change many cells of `tableau` for one reason."""
    right = Dealer(tableau)
    totals = range(LOWEST_NATURAL)

    def fault(words: str, draws: Mapping[Decision, bool]) -> Fault:
        flips = frozenset(cell for cell, does in draws.items() if does != right.draws(cell))
        return Fault(words, {"flips": flips})

    rule = f"the rules say draw on {spell_numbers(tableau.banker_draws_if_player_stood)}"
    found = [
        fault(
            "Both sides just draw on 0 to 5: Banker ignores Player's third card",
            {(total, third): total <= 5 for total in totals for third in range(10)},
        ),
        fault(f"Banker never draws when Player stands; {rule}", {(t, None): False for t in totals}),
        *(
            fault(
                f"{_TABLE_IF_STOOD}, and so draws on {spell_numbers(draws)}; {rule}",
                {(total, None): total in draws for total in totals},
            )
            for third in (0, 8)
            for draws in [[total for total in totals if tableau.banker_draws(total, third)]]
        ),
    ]
    return [each for each in found if len(each.changes["flips"]) > 1]


def common_faults(tableau: Tableau) -> list[Fault]:
    """The faults seen in real engines, in the forms that take at most six cards."""
    on_total, *habits = (habit for habit in HABITS if habit.changes in _COMMON_HABITS)
    stood_on_total = frozenset([(6, None)])  # Player's 6 or 7, looked up as if it were a card
    return [
        on_total,
        Fault(
            f"{on_total.words}, even when Player stands",
            {**on_total.changes, "flips": stood_on_total},
        ),
        *habits,
        *patterns(tableau),
        *cell_faults(Dealer(tableau, frozenset([(3, 0)])), frozenset([(3, 0)])),
    ]


def cell_faults(dealer: Dealer, cells: frozenset[Decision]) -> list[Fault]:
    """The flipped `cells` in words, those of one row and direction together."""
    groups: dict[tuple[int, bool, bool], list[Decision]] = {}
    for cell in sorted(cells, key=lambda cell: (cell[0], -1 if cell[1] is None else cell[1])):
        groups.setdefault((cell[0], cell[1] is None, dealer.draws(cell)), []).append(cell)
    only_tens = all(row != PLAYER and column in (0, TEN) for row, column in cells)
    hint = f", as when {_STORED_AS_TEN}" if only_tens else ""
    faults = []
    for (row, stood, draws), group in groups.items():
        words = cell_words(group, draws, by_total=dealer.against == "total")
        # On a total of 6 or 7 that table draws on 6, and on a 2 or 3 it stands on 5.
        if stood and (row, draws) in ((6, True), (5, False)):
            words += ", as when it uses the third-card table there"
        faults.append(Fault(words + hint, {"flips": frozenset(group)}))
    return faults


def cell_words(cells: list[Decision], draws: bool, by_total: bool = False) -> str:
    """`Banker draws on 4 against a third-card ace; the rules say stand`."""
    does, should = ("draws", "stand") if draws else ("stands", "draw")
    row = cells[0][0]
    columns = [column for _, column in cells if column is not None]
    if row == PLAYER:
        return f"Player {does} on {spell_numbers(columns)}; the rules say {should}"
    if not columns:
        when = "when Player stands"
    elif by_total:
        when = f"against Player's total of {spell_numbers(columns)}"
    else:
        names = {0: "ten or court (0)", 1: "ace", TEN: "ten"}
        when = "against a third-card " + " or ".join(names.get(n, str(n)) for n in columns)
    return f"Banker {does} on {row} {when}; the rules say {should}"
