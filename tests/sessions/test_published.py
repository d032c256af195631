"""The published figures, through the public calls."""

from decimal import Decimal
from fractions import Fraction

import pytest

import odds
from tests.published import rows

PUBLISHED = {
    (row[0], row[1]): row[2] for row in map(list, map(dict.values, rows("published-sessions.csv")))
}
SIX = odds.Shoe.from_decks(6)
BANKER = {"stakes": {"banker": 1}}
# Each takes seconds. The tests of risk/ cover their methods on smaller cases.
SLOW = ("goal 100", "1000000 coups", "oscar", "labouchere")


def options(text):
    """`Player; paroli; bankroll 100; 80 coups` as keywords."""
    bets, *parts = text.lower().split("; ")
    found = {"stakes": dict(f"{bet}=1".split("=")[:2] for bet in bets.split(" and "))}
    for part in parts:
        first, _, second = part.partition(" ")
        found |= (
            {"coups": first}
            if second == "coups"
            else {first: second}
            if second
            else {"system": first}
        )
    return found


def exactly_k(text):
    side, k = text.split(";")[0].lower(), int(text.split("k=")[1])

    def at_least(n):
        run = odds.streak(SIX, side=side, ties="drop", coups=n, length=n) if n else None
        return run.runs[0].probability if run else 1

    return [at_least(k) - at_least(k + 1)]


def in_a_row(length, text):
    ties = "skip" if "skipped" in text else "break"
    return [odds.streak(length=length, coups=text.split()[0], ties=ties).runs[0].probability]


def chip(bet, name):
    return getattr(odds.chips(bets=bet).bets[bet], name)


def best_quit(text):
    rebate = odds.session(**options(text), best_quit=True).rebate
    return [rebate.goal, rebate.stop_loss, rebate.mean_after]


ANSWERS = {
    "coups per dead chip": lambda _: [
        sum(chip(bet, "coups_per_dead_chip") for bet in ("banker", "player")) / 2
    ],
    "match play value": lambda t: [chip("banker-ez" if "EZ" in t else "player", "match_play")],
    "break-even rolling commission": lambda _: [chip("banker", "break_even_rolling_commission")],
    "a run of exactly k from here": exactly_k,
    "3 Bankers in a row": lambda text: in_a_row(3, text),
    "8 Bankers in a row": lambda text: in_a_row(8, text),
    "ahead": lambda text: [odds.session(**options(text)).ahead],
    "net at least 5000": lambda text: [odds.session(**options(text), result=5000).result.at_least],
    "goal before ruin": lambda text: [odds.session(**options(text)).ends["goal"]],
    "ruin": lambda text: [odds.session(**options(text)).ends["ruin"]],
    "best quit: goal; stop loss; mean after the rebate": best_quit,
    "break-even rebate": lambda text: [odds.session(**options(text), rebate=0).rebate.break_even],
}


def allowed(printed):
    """All that would be printed so."""
    ends = [Decimal(end.rstrip("%")) for end in printed.split(" to ")]
    half = Fraction(10) ** ends[0].as_tuple().exponent / 2
    return odds.Bounds(Fraction(ends[0]) - half, Fraction(ends[-1]) + half) / (
        100 if "%" in printed else 1
    )


def check(question, parameters):
    published = PUBLISHED[question, parameters].split("; ")
    for printed, answer in zip(published, ANSWERS[question](parameters), strict=True):
        answer, wanted = odds.Bounds.exactly(0) + answer, allowed(printed)
        assert answer.low <= wanted.high and wanted.low <= answer.high
        assert answer.width <= (answer.low / 10**6 if " to " not in printed else Fraction(1, 1000))


@pytest.mark.parametrize(
    ("question", "parameters"),
    [key for key in PUBLISHED if key[0] in ANSWERS and not any(slow in key[1] for slow in SLOW)],
)
def test_a_published_figure(question, parameters):
    check(question, parameters)


def test_play_until_ruin_is_refused_and_lasts_the_bankroll_over_the_edge():
    [key] = [key for key in PUBLISHED if key[0] not in ANSWERS]
    with pytest.raises(odds.OddsError, match="may never end"):
        odds.session(SIX, stakes={"tie": 1}, bankroll=100)
    edge = -odds.session(SIX, stakes={"tie": 1}, coups=1).mean.low
    assert 100 / edge == pytest.approx(float(PUBLISHED[key]), rel=0.002)
