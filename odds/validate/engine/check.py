"""`odds.validate_engine`: deal every coup through an implementation, and say what is wrong."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from odds.analysis.compute import Odds, compute_game
from odds.bets.game import Game, distinct
from odds.bets.selection import Selection
from odds.errors import OddsError, argument, quoted
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, select_game
from odds.files.outcomes import WINNERS
from odds.game.cards import Detail
from odds.game.shoe import Shoe, as_shoe
from odds.sheets.columns import Ignored
from odds.validate.engine.account import engine_gaps, unchecked
from odds.validate.engine.cases import CARDS, Case, every_coup, matching_cases, rank_cases
from odds.validate.engine.connection import Connection, Engine
from odds.validate.engine.own_odds import CaseResults, Corrections, Wrong, probe_further, unsteady
from odds.validate.engine.reply_check import Mistake, Progress, ReplyCheck, situation
from odds.validate.engine.report import EngineReport, misdeal_findings, payout_finding
from odds.validate.engine.small_set import small_set
from odds.validate.faults.dealer import Dealer
from odds.validate.faults.diagnosis import ObservedCoup, Sample, Standard, diagnose
from odds.validate.faults.payouts import PayoutCheck
from odds.validate.findings import WARNING, Finding, checks_by_kind

DEFAULT_TIMEOUT = 20.0
MATCHING_CASES = 7000
_DEALING = ("rule_fault", "illegal_draw", "wrong_winner", "wrong_cards", "misdeal", "deal_order")
# An engine makes no slips of the pen, so one coup can show a fault and next to none may deny it.
_STANDARD = Standard(least=1, slack=0.02, allows_slips=False)


class _OwnOdds(NamedTuple):
    misdeal: Fraction | None
    probabilities: dict[str, Fraction | None]
    house_edges: dict[str, Fraction | None]
    caveats: list[str]


@contextmanager
def _no_collection() -> Iterator[None]:
    """The collector would pass over the million tuples of the cases again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def validate_engine(
    engine: Engine,
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    quick: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
    ignore: str | Iterable[str] | None = None,
    strict: bool = False,
) -> EngineReport:
    """Deal every coup through an implementation, and say what is wrong.

    Args:
        engine: a function from a list of cards to a reply, or a command as a list of words.
        shoe: the `Shoe` that weights the chance of a misdeal; eight decks by default.
        game, bets, pays, commission: the game, as for `compute`.
        quick: deal only the small set of test vectors.
        timeout: the seconds that a command may stay silent.
        progress: called with the coups dealt and their total.
        ignore: keys of the replies, or bets, to set aside unchecked.
        strict: whether an incomplete check counts as not passed.

    >>> def deal(cards):
    ...     return {"winner": odds.play(cards, bets="tie").winner}
    >>> odds.validate_engine(deal, quick=True).passed
    True
    """
    shoe = as_shoe(shoe)
    selection, ignored = select_game(game, bets, pays, commission), Ignored(ignore)
    chosen = selection.game
    if not 0 < timeout < 10**6:
        raise OddsError(f"{argument('timeout')} takes seconds above 0, not {quoted(timeout)}.")
    payouts: PayoutCheck[Case] = PayoutCheck(chosen, ignored)
    connection = Connection(engine, timeout)
    check = ReplyCheck(connection, chosen.tableau, payouts, progress)
    results, extras, covered = _examine(check, chosen, quick)
    wrong = results.wrong + extras
    findings, dealer = _misdeals(check, results, wrong)
    findings += (payout_finding(cause, check.order) for cause in payouts.causes())
    if not check.order_fits:
        message = (
            "No fair deal order fits the replies, so the findings below may mislead. Deal each "
            "coup from the top of the given cards, with no burn and no shuffle."
        )
        findings.insert(0, Finding("deal_order", WARNING, message))
    reported = distinct(finder.bet for finder in check.lines_seen)
    true = compute_game(shoe, Selection(chosen.with_bets([*chosen.bets, *reported])))
    own = _own_odds(check, results, extras, true, quick)
    hands = "each hand's cards and " if check.shows_hands else ""
    covered.append(f"In each: {hands}the winner. The deal order is {check.order.name}.")
    if reported:
        covered.append(
            f"Payouts of {', '.join(bet.id for bet in reported)}, where a rightly dealt reply "
            "gives them."
        )
    asked = chosen.bets if game is not None or selection.named else ()
    left = tuple(unchecked(check, asked))
    gaps = [*engine_gaps(check, () if asked else chosen.bets, quick), *own.caveats]
    if len(check.payout_keys) > 1:
        message = "Some replies leave out payouts that others give. Those were not checked."
        findings.append(Finding("missing_payouts", WARNING, message))
        gaps.append("Payouts that only some replies give, in the replies that left them out.")
    things = {
        "The deal of each coup": _DEALING,
        **({"Payouts": ("wrong_payout",)} if reported else {}),
    }
    return EngineReport(
        connection.name,
        tuple(findings),
        tuple(covered),
        tuple(gaps),
        check.order.name,
        connection.asked,
        *own[:3],
        true,
        dealer,
        unchecked=left,
        checks=checks_by_kind(things, findings),
        strict=strict,
    )


def _examine(check: ReplyCheck, game: Game, quick: bool) -> tuple[CaseResults, Wrong, list[str]]:
    """The cases by value with their mistakes, the mistakes on other cases, and an account."""
    order, tableau = check.order, game.tableau
    if quick:
        cases = [order.adapted(cards, tableau) for cards in small_set(tableau, game.bets)]
        return CaseResults(cases, check.examine(cases), False), [], [f"{len(cases)} test vectors."]
    with _no_collection():
        cases = every_coup(order, tableau, all_six=not check.shows_hands)
        extras = [
            order.case(cards, tableau) for cards in (*rank_cases(), *matching_cases(MATCHING_CASES))
        ]
    mistakes = check.examine(cases + extras)
    if check.shows_hands and check.hands_left_out:
        check.shows_hands = False  # It stopped showing them, so it may have taken any card.
        return _examine(check, game, quick)
    on_extras = [
        (extras[n - len(cases)], mistakes.pop(n)) for n in list(mistakes) if n >= len(cases)
    ]
    results = probe_further(check, cases, mistakes)
    what = "distinct coups by value" if check.shows_hands else "sequences of six values"
    covered = [f"All {len(cases):,} {what}, and {len(extras):,} more cases for ranks and suits."]
    if len(results.cases) > len(cases):
        covered.append(
            f"{len(results.cases) - len(cases):,} more, for the cards that it took and the "
            "rules do not."
        )
    return results, on_extras, covered


def _misdeals(
    check: ReplyCheck, results: CaseResults, wrong: Wrong
) -> tuple[list[Finding], Dealer | None]:
    """The findings, and the dealer if a changed tableau alone accounts for every reply."""
    wrong = [(case, mistake) for case, mistake in wrong if mistake.misdeal]
    if not wrong:
        return [], None

    def seen(place: int) -> ObservedCoup:
        mistake: Mistake | None = results.mistakes.get(place)
        cards, _, ending = results.cases[place]
        if mistake and mistake.misdeal:
            return mistake.misdeal
        player, banker = ending[2:] if check.shows_hands else (None, None)
        known = tuple(map(CARDS.__getitem__, cards))
        return ObservedCoup(known, player, banker, ending.winner, check.order.fixed_slots)

    sample: Sample[int] = Sample()
    for place, case in enumerate(results.cases):
        sample.offer(situation(case), place)
    failures = [mistake.misdeal for _, mistake in wrong if mistake.misdeal]
    causes, dealer = diagnose(list(map(seen, sample.items())), failures, check.tableau, _STANDARD)
    is_tableau = dealer == Dealer(dealer.tableau, dealer.flips) and all(c.named for c in causes)
    fits = is_tableau and all(seen(place).fits(dealer) for place in range(len(results.cases)))
    return misdeal_findings(causes, wrong, check.order), dealer if fits else None


def _own_odds(
    check: ReplyCheck, results: CaseResults, extras: Wrong, true: Odds, quick: bool
) -> _OwnOdds:
    unknown = _OwnOdds(None, dict.fromkeys(WINNERS), dict.fromkeys(true.bets), [])
    if quick:
        return unknown
    changing = unsteady(check, results, extras) if results.mistakes or extras else set()
    no_figures = "The engine's own exact odds: "
    if "deal" in changing:
        why = (
            "it deals the same values differently as ranks (a queen unlike a ten), suits or later "
            "cards change, or from one try to the next."
        )
        return unknown._replace(caveats=[no_figures + why])
    corrections = Corrections(results.wrong, true.shoe.stock, check.order)
    if not corrections.fits_shoe:
        return unknown._replace(caveats=[no_figures + "it takes more cards than this shoe holds."])
    misdeal = corrections.misdeal_probability()
    if not results.complete:
        why = "it takes a seventh card in too many coups to try them all."
        return unknown._replace(misdeal=misdeal, caveats=[no_figures + why])
    touched = {bet for _, mistake in results.wrong + extras for bet in mistake.paid}
    edges = {
        key: None
        if key in changing or (priced.bet.needs > Detail.VALUES and (misdeal or key in touched))
        else corrections.house_edge(priced.bet, priced.house_edge)
        for key, priced in true.bets.items()
    }
    caveats = []
    if inexact := [key for key, edge in edges.items() if edge is None]:
        caveats.append(
            f"The engine's own exact edge on {', '.join(inexact)}: that turns on ranks or suits, "
            "or on what its replies do not show."
        )
    chances = corrections.probabilities({key: true.outcomes[key].probability for key in WINNERS})
    return _OwnOdds(misdeal, dict(chances), edges, caveats)
