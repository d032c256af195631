"""Give a table's columns their roles: by their headings, then by what the sample bears out."""

from itertools import starmap

from odds.errors import Argument, OddsError
from odds.logs.betting import LoggedBets
from odds.logs.cards import card_count, is_hand, is_plainly_cards
from odds.logs.dealt import CoupReader
from odds.logs.headings import SIDES, HeadingWords
from odds.logs.propose.amounts import find_money
from odds.logs.propose.card_style import refuse_numbered_deck, settle_card_style
from odds.logs.propose.claims import (
    find_bet_results,
    find_named_claims,
    find_only_winner,
    settle_blanks,
)
from odds.logs.propose.counts import find_counts, find_running_counts, settle_running_counts
from odds.logs.propose.draft import Draft
from odds.logs.propose.hands import find_hands
from odds.logs.propose.labels import find_places, find_round, settle_the_rest
from odds.logs.propose.matching import match_by_content
from odds.logs.propose.rival_coups import refuse_side_by_side
from odds.logs.roles import AGAIN_ROLES, SUIT_ROLES
from odds.sheets.columns import SampleColumn
from odds.sheets.written import is_money


def find_coups(draft: Draft) -> bool:
    """Find the columns that show each coup, and say whether there are any."""
    refuse_side_by_side(draft)
    refuse_numbered_deck(draft)
    find_hands(draft)
    find_running_counts(draft)
    find_named_claims(draft)
    has_totals = draft.of("score", "score_reversed") or all(
        draft.of(f"{side}_total") for side in SIDES
    )
    if not (draft.has_hands or has_totals or draft.of("winner") or "winner" in draft.given):
        find_only_winner(draft)
    return bool(draft.has_hands or has_totals or draft.of("winner"))


def complete(draft: Draft, bets: LoggedBets, printed_before: str | None) -> None:
    """Find the rest, once `find_coups` has found the coups. Each step sees only free columns.

    `printed_before` is how the file's earlier tables write a printed card.
    """
    _refuse_unread_cards(draft)
    find_places(draft)
    if draft.has_hands:
        settle_card_style(draft, printed_before)
    settle_blanks(draft)
    dealt = CoupReader(draft).read(draft.sample)
    find_counts(draft)
    find_money(draft, dealt, bets)
    find_bet_results(draft)
    match_by_content(draft, dealt.evidence)
    settle_blanks(draft)
    find_round(draft, dealt)
    settle_running_counts(draft, dealt.evidence)
    settle_the_rest(draft)


def _refuse_unread_cards(draft: Draft) -> None:
    """A log that has cards must not pass on its winners alone."""
    is_left_out = any(side in draft.options.columns and not draft.of(side) for side in SIDES)
    if draft.has_hands:
        return
    if is_left_out:
        draft.leave_unknown(draft.of(*SIDES, *SUIT_ROLES, *AGAIN_ROLES))
    elif draft.of(*SIDES, *AGAIN_ROLES) or _seems_to_hold_cards(draft):
        raise unread_cards()


def _seems_to_hold_cards(draft: Draft) -> bool:
    free = [(c, h) for c, h in draft.free() if c.filled and not h.is_label]
    sides = {heading.side for _, heading in free if heading.says_only(*SIDES, "hand")}
    return sides >= {*SIDES} or sum(starmap(_cards_in, free)) >= draft.options.fewest_cards


def _cards_in(column: SampleColumn, heading: HeadingWords) -> int:
    """About how many cards each row of a column holds."""
    if heading.says("card") and not heading.unknown and not column.mostly(is_money):
        return 4
    if column.share(is_plainly_cards) > 0.2 and column.mostly(card_count):
        return 2 if column.mostly(is_hand) else 1
    return 0


def unread_cards() -> OddsError:
    return OddsError(
        "cannot tell which columns hold Player's and Banker's cards, or how they are written. "
        "Name or number them, like {}, or leave the cards unchecked with {}.",
        Argument("columns", {"player": "2", "banker": "3,4,5"}),
        Argument("columns", {"player": ""}),
    )
