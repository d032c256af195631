"""Find the columns of bets and stakes, by their headings and by the words that pair them."""

import re
from collections.abc import Callable, Iterable, Iterator

from odds.bets.arguments import known_bet
from odds.bets.game import Game
from odds.logs.betting import wager_columns, wagers_meant
from odds.logs.claims import sign_of
from odds.logs.headings import HeadingWords, meanings, read_heading, tokens
from odds.logs.money import WagerColumns
from odds.logs.propose.draft import Draft
from odds.logs.results import is_result
from odds.sheets.columns import SampleColumn
from odds.sheets.written import is_money

PAYOUT_WORDS = ("payout", "net", "win", "result")

_MONEY_WORDS = {
    *("bet", "stake", "type", "rank", "value", "guess", "round", "hand", "total", "balance", ""),
    *PAYOUT_WORDS,
}
_IDLE = re.compile(
    r"gross|loss|house|casino|chips|units|in|placed|target|area|"
    r"usd[tc]?|eur|gbp|cny|hkd|eth|[mu]?btc|sats|cents"
)
_RESPELLED = {"dragonseven": "dragon7", "pandaeight": "panda8"}


def subject(column: SampleColumn) -> str:
    """What is left of a heading without its words for money: `tie`, `side`, `1`, or nothing."""
    text = re.sub(r"(?i)side[ _-]?bets?", " sideways ", column.heading)
    text = re.sub(r"\((?:[mu]?[A-Z]{3}|\W+)\)|(?i:(incl[a-z.]*|with)[ _]?stake)", "", text)
    words = (
        _RESPELLED.get(token, token)
        for token in tokens(text)
        if not ({*(meanings(token) or "?")} <= _MONEY_WORDS or _IDLE.fullmatch(token))
    )
    return " ".join(words).replace("sideways", "side")


def find_wagers(draft: Draft) -> None:
    """Give each stake the column of names, or the bet in its heading, that says what it is on."""
    paired = {part for wager in wager_columns(draft) for part in wager[:2]}
    names = _by_subject(c for c in _columns(draft, "bet", _holds_names) if c not in paired)
    stakes = _by_subject(c for c in _columns(draft, "stake", _holds_stakes) if c not in paired)
    wagers = [
        WagerColumns(names.pop(key), stakes.pop(key))
        for key in sorted(names.keys() & stakes.keys())
    ]
    if len(names) == 1 and (len(stakes) == 1 or "" in stakes):
        wagers.append(WagerColumns(names.popitem()[1], stakes.pop(min(stakes))))
    wagers += _named_in_headings(draft, stakes)
    for bet, stake, _ in wagers:
        draft.take("stake", [stake], bet=bet if isinstance(bet, str) else None)
    for bet, stake, _ in wagers:
        if isinstance(bet, SampleColumn):
            is_one_of_several = len(draft.of("stake")) > 1
            draft.take("bet", [bet], stake=draft.name_of(stake) if is_one_of_several else None)
    paired = {part for wager in wager_columns(draft) for part in wager[:2]}
    draft.leave_unknown([column for column in draft.of("bet", "stake") if column not in paired])


def _named_in_headings(draft: Draft, stakes: dict[str, SampleColumn]) -> Iterator[WagerColumns]:
    """`tie_stake` is a wager; so is a stake on a bet that nobody knows, if it has a payout."""
    paid = {subject(column) for column, heading in draft.free() if heading.says(*PAYOUT_WORDS)}
    paid |= set(map(subject, draft.of("payout")))
    for key, column in sorted(stakes.items()):
        if name := _bet_name(key, draft.options.game) or (key in paid - {"side"} and key):
            yield WagerColumns(name, column)


def _columns(
    draft: Draft, role: str, test: Callable[[Draft, SampleColumn, HeadingWords], bool]
) -> list[SampleColumn]:
    if role in draft.given:
        return draft.of(role)
    return [
        column
        for column, heading in draft.free()
        if not (heading.is_label or heading.says("balance", "count", "stats", *PAYOUT_WORDS))
        and test(draft, column, heading)
    ]


def _holds_names(draft: Draft, column: SampleColumn, heading: HeadingWords) -> bool:
    if not column.filled:
        return heading.says("bet") and not _holds_stakes(draft, column, heading)
    if column.mostly(lambda cell: is_result(cell, draft.words)):
        return heading.says("bet", "guess")
    is_other = column.mostly(lambda cell: is_money(cell) or sign_of(cell) is not None)
    return heading.says("bet") and not is_other


def _holds_stakes(draft: Draft, column: SampleColumn, heading: HeadingWords) -> bool:
    if not column.filled:
        is_names = heading.says("type", "rank", "guess") or subject(column) in ("", "side")
        return heading.says("stake", "value") or (heading.says("bet") and not is_names)
    return heading.says("stake", "bet") and column.mostly(is_money)


def _by_subject(columns: Iterable[SampleColumn]) -> dict[str, SampleColumn]:
    """The surest column on each subject. `total bet` is less sure than `bet`."""

    def doubt(column: SampleColumn) -> tuple[bool, bool, bool, str]:
        heading = read_heading(column.heading)
        return (
            heading.says("total"),
            not heading.says("bet", "stake"),
            not heading.says("stake"),
            heading.text,
        )

    return {subject(column): column for column in sorted(columns, key=doubt, reverse=True)}


def _bet_name(key: str, game: Game) -> str:
    """The bet that a subject ends in, as `data tie` and `side tiger` do."""
    words = key.split()
    endings = [" ".join(words[start:]) for start in range(len(words))]
    endings += [f"{name}s" for name in endings if name[-1].isdigit()]  # `7s` is read as `7`.
    return next((name for name in endings if name in ("p", "b", "t") or known_bet(name, game)), "")


def written_scope(draft: Draft, column: SampleColumn) -> list[tuple[int, ...]]:
    """The wagers that the user's layout gives a column of amounts, as the only choice; or none."""
    if draft.setting(column, "stake") is None and draft.setting(column, "bet") is None:
        return []
    return [wagers_meant(draft, column, wager_columns(draft))]
