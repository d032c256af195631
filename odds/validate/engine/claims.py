"""The totals and the natural flag that a reply may give."""

import json
from collections.abc import Iterator, Sequence

from odds.errors import plural
from odds.game.coup import Ending
from odds.game.tableau import has_natural
from odds.validate.engine.record import Record
from odds.validate.engine.replies import CLAIMS
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.observations import spread
from odds.validate.faults.traits import shared_traits
from odds.validate.findings import ERROR, Finding

_KINDS = {"player_total": "wrong_total", "banker_total": "wrong_total", "natural": "wrong_claim"}


def _due(ending: Ending) -> tuple[int, int, bool]:
    natural = ending[2:] == (2, 2) and has_natural(*ending[:2])
    return ending.player_total, ending.banker_total, natural


def claims_given(record: Record) -> list[str]:
    answers = {answer for _, answer in record.right}
    return [name for n, name in enumerate(CLAIMS) if any(a.claims[n] is not None for a in answers)]


def wrong_claims(record: Record, names: Sequence[str], dealer: Dealer) -> dict[str, list[int]]:
    """By name, the cases that are dealt rightly, and by `dealer` too, and have that claim wrong."""
    found = {}
    for name in names:
        n = CLAIMS.index(name)
        groups = (key for key in record.right if key[1].claims[n] not in (None, _due(key[0])[n]))
        if places := record.dealt_alike(dealer, record.places(groups)):
            found[name] = places
    return found


def claim_findings(record: Record, wrong: dict[str, list[int]]) -> Iterator[Finding]:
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
            f"{names[0]} is {json.dumps(_due(coup.ending)[n])}, not "
            f"{json.dumps(record.answers[place].claims[n])}."
        )
        yield Finding(kind, ERROR, message, len(places), cards=cards)
