"""From coups that went wrong to their causes. Engines and logs share this.

The method is to find the Dealer with the fewest faults that does what was seen, in the coups that
went right as well as in those that went wrong. Whatever it does not explain is grouped by the
first rule that was broken.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from odds.game.cards import Card, total
from odds.game.tableau import Tableau, has_natural
from odds.validate.faults.dealer import PLAYER, Dealer, DealtCoup, Decision
from odds.validate.faults.rule_faults import AGAIN, HABITS, Fault, cell_faults, cell_words, patterns

Item = TypeVar("Item")

PER_SITUATION = 6
MAX_HABITS = 4
FEWEST_PART_TIME = 10
_SEVERAL = "Several of these faults meet in one coup"


class ObservedCoup(NamedTuple):
    """What was seen of one coup. `cards` are Player's two, Banker's two, then the rest."""

    cards: tuple[Card, ...]
    player_cards: int | None
    banker_cards: int | None
    winner: str | None
    fixed_slots: bool = False
    own_cards: bool = True  # whether the hands held the cards that were dealt to them

    def agrees(self, dealt: DealtCoup | None) -> bool:
        return (
            dealt is not None
            and self.own_cards
            and self.player_cards in (None, dealt.player_cards)
            and self.banker_cards in (None, dealt.banker_cards)
            and self.winner in (None, dealt.winner)
        )

    def fits(self, dealer: Dealer) -> bool:
        return self.agrees(dealer.deal(self.cards, self.fixed_slots))


class Sample(Generic[Item]):
    """A few coups, chosen evenly, from each situation at the table, however many are offered."""

    def __init__(self) -> None:
        self._offered: Counter[object] = Counter()
        self._kept: dict[tuple[object, int], Item] = {}
        self._random = Random(0).random

    def offer(self, situation: object, item: Item) -> None:
        earlier = self._offered[situation]
        self._offered[situation] = earlier + 1
        place = earlier if earlier < PER_SITUATION else int(self._random() * (earlier + 1))
        if place < PER_SITUATION:
            self._kept[situation, place] = item

    def items(self) -> list[Item]:
        return list(self._kept.values())


class Standard(NamedTuple):
    """A named fault must explain `least` coups, and contradict at most `slack` as many."""

    least: int
    slack: float
    # Whether single cells may be named while other failures stay unexplained.
    allows_slips: bool

    def met(self, explained: int, contradicted: int) -> bool:
        return explained - contradicted >= self.least and contradicted <= self.slack * explained


class Cause(NamedTuple):
    """`failures` are places in the list that was diagnosed. `named` is false for a mere symptom."""

    kind: str
    words: str
    failures: list[int]
    named: bool


class Diagnosis(NamedTuple):
    """The causes, largest first, and the dealer that the named ones add up to."""

    causes: list[Cause]
    dealer: Dealer


class _Fit(NamedTuple):
    dealer: Dealer
    faults: tuple[Fault, ...]
    fits: list[bool]

    @property
    def in_patterns(self) -> set[Decision]:
        return {cell for fault in self.faults for cell in fault.changes.get("flips", ())}

    def cost(self, standard: Standard) -> float:
        """Coups left unexplained, and a price on each fault, so that the simpler story wins."""
        stories = len(self.faults) + len(self.dealer.flips - self.in_patterns)
        return self.fits.count(False) + stories * (standard.least - 0.5)


def diagnose(
    sample: Sequence[ObservedCoup],
    failures: Sequence[ObservedCoup],
    tableau: Tableau,
    standard: Standard,
) -> Diagnosis:
    """The causes of `failures`, judged on a `sample` of all coups, right or wrong."""
    dealer, faults, fits = best = _best_fit(sample, Dealer(tableau), standard)
    in_patterns = best.in_patterns
    if not (standard.allows_slips or all(fits)):  # They may only be shadows of an unknown fault.
        dealer = dealer._replace(flips=dealer.flips & in_patterns)
    faults += tuple(cell_faults(dealer, dealer.flips - in_patterns))
    without = [(fault.words, fault.taken_from(dealer)) for fault in faults]
    groups: dict[tuple[str, str, bool], list[int]] = defaultdict(list)
    for place, failure in enumerate(failures):
        if faults and failure.fits(dealer):
            needed = {words for words, lesser in without if not failure.fits(lesser)}
            words = _SEVERAL if len(needed) > 1 else min(needed, default=faults[0].words)
            groups["rule_fault", words, True].append(place)
        else:
            groups[*symptom(failure, tableau), False].append(place)
    # There are endless ways to write that loop, and a fourth card shows it whichever it is.
    looping = AGAIN.format("Banker")
    if len(groups.get(("illegal_draw", looping, False), ())) >= standard.least:
        groups["rule_fault", looping, True] += groups.pop(("illegal_draw", looping, False))
        groups["rule_fault", looping, True].sort()
    if standard.allows_slips:
        _name_a_part_time_fault(groups, failures, Dealer(tableau))
    causes = [Cause(kind, words, places, named) for (kind, words, named), places in groups.items()]
    causes.sort(key=lambda cause: (not cause.named, cause.words == _SEVERAL, -len(cause.failures)))
    return Diagnosis(causes, dealer)


def _name_a_part_time_fault(
    groups: dict[tuple[str, str, bool], list[int]], failures: Sequence[ObservedCoup], right: Dealer
) -> None:
    """One fault may explain nearly all that is left, though other coups deny it: one bad table."""
    left = [place for key, places in groups.items() if not key[2] for place in places]
    if len(left) < FEWEST_PART_TIME:
        return
    tried = [failures[place] for place in left[:: len(left) // 200 + 1]]
    # Writing the wrong winner down is the commonest slip, and would pass for a swap.
    faults = [*patterns(right.tableau), *(h for h in HABITS if h.changes != {"names": "swapped"})]
    dealers = [(fault, fault.given_to(right)) for fault in faults]
    fault, dealer = max(dealers, key=lambda pair: sum(seen.fits(pair[1]) for seen in tried))
    explained = {place for place in left if failures[place].fits(dealer)}
    if len(explained) >= 0.9 * len(left):
        for key in [key for key in groups if not key[2]]:
            if rest := [place for place in groups.pop(key) if place not in explained]:
                groups[key] = rest
        groups["rule_fault", f"{fault.words}, in a part of the hands", True] = sorted(explained)


def _best_fit(sample: Sequence[ObservedCoup], right: Dealer, standard: Standard) -> _Fit:
    """Add the habit that explains most, again and again. A step may need the next to be sound."""
    sound = best = _fit_tableau(sample, right, (), standard)
    for _ in range(MAX_HABITS):
        if best.fits.count(False) < standard.least:
            break
        habits = tuple(fault for fault in best.faults if "flips" not in fault.changes)
        taken = {field for fault in habits for field in fault.changes}
        plain = best.dealer._replace(flips=frozenset())
        rivals = [
            _fit_tableau(sample, habit.given_to(plain), (*habits, habit), standard)
            for habit in HABITS
            if taken.isdisjoint(habit.changes)
        ]
        winner = min([best, *rivals], key=lambda fit: fit.cost(standard))
        if winner is best:
            break
        best = winner
        if standard.met(*_changes(sound.fits, best.fits)):
            sound = best
    return sound


def _changes(before: Iterable[bool], after: Iterable[bool]) -> tuple[int, int]:
    """How many coups a change explains, and how many it contradicts."""
    pairs = Counter(zip(before, after, strict=True))
    return pairs[False, True], pairs[True, False]


def _fit_tableau(
    sample: Sequence[ObservedCoup], dealer: Dealer, faults: tuple[Fault, ...], standard: Standard
) -> _Fit:
    """Flip the cells that the sample calls for: Player's first, since Banker's depend on them."""
    for side in ("player_cell", "banker_cell"):
        effects = _flip_effects(sample, dealer, side)
        if side == "banker_cell":
            for pattern in sorted(patterns(dealer.tableau), key=lambda p: -len(p.changes["flips"])):
                cells = pattern.changes["flips"]
                explained, contradicted = (sum(effects[cell][n] for cell in cells) for n in (0, 1))
                each_holds = all(effects[cell][1] <= effects[cell][0] for cell in cells)
                several = sum(effects[cell][0] > 0 for cell in cells) > 1
                if (
                    cells.isdisjoint(dealer.flips)
                    and each_holds
                    and several
                    and standard.met(explained, contradicted)
                ):
                    dealer, faults = pattern.given_to(dealer), (*faults, pattern)
        flips = {cell for cell, effect in effects.items() if standard.met(*effect)}
        dealer = dealer._replace(flips=dealer.flips | flips)
    return _Fit(dealer, faults, [observed.fits(dealer) for observed in sample])


def _flip_effects(
    sample: Sequence[ObservedCoup], dealer: Dealer, side: str
) -> dict[Decision, list[int]]:
    """For each cell, the coups that flipping it would explain, and those it would contradict."""
    effects: dict[Decision, list[int]] = defaultdict(lambda: [0, 0])
    flipped: dict[Decision, Dealer] = {}
    for observed in sample:
        dealt = dealer.deal(observed.cards, observed.fixed_slots)
        # A log stops at the last card dealt, so a dealer who wants more is asked with blanks.
        asked = dealt or dealer.deal(observed.cards + (Card.of("0"),) * 2, observed.fixed_slots)
        cell = asked and getattr(asked, side)
        if not cell:
            continue
        if cell not in flipped:
            flipped[cell] = dealer._replace(flips=dealer.flips | {cell})
        before, after = observed.agrees(dealt), observed.fits(flipped[cell])
        if cell[0] == PLAYER and asked and observed.player_cards:
            before = observed.player_cards == asked.player_cards
            after = not before and observed.player_cards <= 3
        if before != after:
            effects[cell][before] += 1
    return effects


def symptom(observed: ObservedCoup, tableau: Tableau) -> tuple[str, str]:
    """The kind of the first rule that a failed coup breaks, and the breach in words."""
    cards, player_cards, banker_cards = observed[:3]
    if not observed.own_cards:
        return "wrong_cards", "A hand holds cards other than those dealt to it"
    for side, held in (("Player", player_cards), ("Banker", banker_cards)):
        if held and held > 3:
            return (
                "illegal_draw",
                AGAIN.format(side),
            )
    player, banker = total(cards[:2]), total(cards[2:4])
    fifth = cards[4].value if cards[4:] else 0
    player_draws, banker_draws = tableau.thirds(player, banker, fifth)
    if has_natural(player, banker) and 3 in (player_cards, banker_cards):
        return "illegal_draw", "Someone draws after a natural; the rules end the coup"
    if player_cards and (player_cards == 3) != player_draws:
        return "illegal_draw", cell_words([(PLAYER, player)], not player_draws)
    if banker_cards and (banker_cards == 3) != banker_draws:
        third = fifth if player_draws else None
        return "illegal_draw", cell_words([(banker, third)], not banker_draws)
    return "wrong_winner", f"The winner is given as {observed.winner}, against the rules"
