"""The totals, and the flags of a natural and of pairs, that a reply may give."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from odds.errors import plural
from odds.game.tableau import has_natural
from odds.validate.engine.cases import EngineCase
from odds.validate.engine.record import RunRecord
from odds.validate.engine.replies import CLAIMS, TOTALS
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.observations import spread
from odds.validate.faults.traits import shared_traits
from odds.validate.findings import ERROR, Finding

_KINDS = {name: "wrong_total" if name in TOTALS else "wrong_claim" for name in CLAIMS}


def _due(case: EngineCase) -> tuple[int, int, bool, bool, bool]:
    """The right value of each of CLAIMS. A card's name starts with its rank."""
    cards, _, ending = case
    natural = ending[2:] == (2, 2) and has_natural(*ending[:2])
    return *ending[:2], natural, cards[0][0] == cards[1][0], cards[2][0] == cards[3][0]


def claims_given(record: RunRecord) -> list[str]:
    answers = {answer for _, answer in record.right}
    return [name for n, name in enumerate(CLAIMS) if any(a.claims[n] is not None for a in answers)]


def wrong_claims(record: RunRecord, names: Sequence[str], dealer: Dealer) -> dict[str, list[int]]:
    """By name, the cases that are dealt rightly, and by `dealer` too, and have that claim wrong."""
    wrong: dict[str, list[int]] = {name: [] for name in names}
    for (_, answer), places in record.right.items() if names else ():
        # The cases of a group end alike, and so differ only in their pairs.
        for due, alike in groupby(places, lambda place: _due(record.cases[place])):
            same = list(alike)
            for name, claimed, right in zip(CLAIMS, answer.claims, due, strict=True):
                if claimed not in (None, right) and name in wrong:
                    wrong[name] += same
    found = {name: record.dealt_alike(dealer, sorted(places)) for name, places in wrong.items()}
    return {name: places for name, places in found.items() if places}


def claim_findings(record: RunRecord, wrong: dict[str, list[int]]) -> Iterator[Finding]:
    for kind in dict.fromkeys(map(_KINDS.__getitem__, wrong)):
        names = [name for name in wrong if _KINDS[name] == kind]
        places = set().union(*map(wrong.__getitem__, names))
        right = [n for n in spread(range(len(record.cases)), 10_000) if n not in places]
        traits = shared_traits(sorted(places), right, record.coup)
        place, n = record.simplest(wrong[names[0]]), CLAIMS.index(names[0])
        cards, coup = record.request(place), record.coup(place)
        message = (
            f"{' and '.join(names)} {'are' if names[1:] else 'is'} wrong{traits and ', '}{traits} "
            f"({plural(len(places), 'case')}). Simplest cards: {' '.join(cards)}. On {coup}, "
            f"{names[0]} is {json.dumps(_due(record.cases[place])[n])}, not "
            f"{json.dumps(record.answers[place].claims[n])}."
        )
        yield Finding(kind, ERROR, message, len(places), cards=cards)
