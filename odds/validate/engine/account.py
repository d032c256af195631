"""What the check of an engine had no way to check, and what it left unchecked."""

from collections.abc import Iterator, Sequence

from odds.bets.bet import Bet
from odds.errors import did_you_mean, quoted
from odds.files.catalogue import all_bets
from odds.logs.headings import read_heading
from odds.validate.engine.reply_check import ReplyCheck
from odds.validate.findings import Unchecked, or_ignore

_MOST_NAMED = 20


def _other_keys(check: ReplyCheck) -> list[str]:
    return [key for key in sorted(check.unknown_keys) if not check.payouts.ignored.covers(key)]


def _is_play(key: str) -> bool:
    heading = read_heading(key)
    return (heading.is_play or bool(heading.side)) and not heading.is_label


def _unpaid(check: ReplyCheck, bets: Sequence[Bet]) -> list[str]:
    paid = {finder.bet.id for finder in check.lines_seen}
    ignored = check.payouts.ignored
    if ignored.covers("payouts"):
        return []
    return [bet.id for bet in bets if bet.id not in paid and not ignored.covers(bet.id)]


def unchecked(check: ReplyCheck, asked: Sequence[Bet]) -> Iterator[Unchecked]:
    """`asked` are the bets that the user named, by themselves or in a game."""
    for key in list(filter(_is_play, _other_keys(check)))[:_MOST_NAMED]:
        remedy = or_ignore("Use the protocol's name for it", key)
        yield Unchecked(f"The key {quoted(key)}", "the protocol does not have it", remedy)
    unpaid = _unpaid(check, asked)
    for name in check.payouts.unknown[:_MOST_NAMED]:
        hint = did_you_mean(name, unpaid, "") or did_you_mean(name, all_bets(), "")
        remedy = or_ignore(f"{hint} Correct the id, add its bet file with --bet".strip(), name)
        yield Unchecked(f"The payouts of {quoted(name)}", "no such bet is known", remedy)
    if unpaid:
        remedy = or_ignore(
            "Report them under `payouts`",
            "payouts" if unpaid[1:] and not check.lines_seen else unpaid[0],
        )
        why = "they were asked for, but no rightly dealt reply gives them"
        yield Unchecked(f"The payouts of {', '.join(unpaid)}", why, remedy)


def engine_gaps(check: ReplyCheck, others: Sequence[Bet], quick: bool) -> Iterator[str]:
    """`others` are bets that the user did not ask for."""
    if quick:
        yield "Every coup outside the small set, and the engine's own odds. Run without --quick."
    if check.hands_left_out:
        yield (
            f"The cards that {' and '.join(sorted(check.hands_left_out, reverse=True))} took, "
            "which the replies leave out: a wrong draw shows only where it changes the winner."
        )
    if labels := [quoted(key) for key in _other_keys(check) if not _is_play(key)]:
        yield f"The keys {', '.join(labels[:_MOST_NAMED])}, which the protocol does not have."
    if unpaid := _unpaid(check, others):
        yield f"Payouts of {', '.join(unpaid)}, which the replies do not give."
    yield from _unseen_lines(check)
    yield from check.payouts.ignored.notes()
    yield (
        "Every mix of ranks and suits (they are sampled), the shuffle, and anything that carries "
        "over from one coup to the next."
    )


def _unseen_lines(check: ReplyCheck) -> Iterator[str]:
    for finder, lines in check.lines_seen.items():
        names = finder.bet.line_names[:-1]
        if unseen := [repr(name) for n, name in enumerate(names) if n not in lines]:
            yield f"The lines {', '.join(unseen)} of {finder.bet.id}, where no reply gave a payout."
