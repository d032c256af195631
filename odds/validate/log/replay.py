"""Replay each row of a table of hands into the ledger."""

from collections import Counter, OrderedDict

from odds.errors import OddsError, quoted
from odds.game.coup import Coup, Ending
from odds.sheets.sheet import HEAD_ROWS, Sheet, is_blank, is_empty, label_text, padded
from odds.validate.dealer import Dealer
from odds.validate.diagnosis import ObservedCoup
from odds.validate.log.copies import HANDS_AT_A_TIME
from odds.validate.log.hands import Hand, Shape
from odds.validate.log.headings import SIDES
from odds.validate.log.layout import Layout
from odds.validate.log.ledger import MISDEALS_KEPT, Ledger
from odds.validate.log.rows import RowReader

# The diagnosis draws its sample from all of the first hands, and from one in so many after them.
_FULLY_SAMPLED = 20_000
_THEN_ONE_IN = 16
_RECENT_ROUNDS = 50_000

# All that the rules read of a row. There are only some thousands, so each is judged once.
_Key = tuple[Shape, Shape, str | None]


def _observed(player: Hand, banker: Hand, winner: str | None) -> ObservedCoup:
    (a, b, *drawn), (c, d, *more) = player[0], banker[0]
    return ObservedCoup((a, b, c, d, *drawn, *more), len(player[0]), len(banker[0]), winner)


class Replay:
    """One sheet's hands."""

    def __init__(self, sheet: Sheet, layout: Layout, ledger: Ledger) -> None:
        self.sheet, self.layout, self.ledger = sheet, layout, ledger
        self.reader = reader = RowReader(sheet, layout, ledger.notation, ledger.tableau)
        self.marks_shoes = bool(layout.roles["shoe"]) or any(map(reader.starts_a_shoe, reader.head))
        self._mark_at = [n for n in map(layout.one, ("table", "shoe")) if n is not None]
        self._totals_at = [
            (n, at) for n, side in enumerate(SIDES) for at in layout.roles[f"{side}_total"]
        ]
        self._round_at = layout.one("round")
        self._legal: dict[_Key, bool] = {}
        self._shuffles = 0
        self._mark: tuple[str, ...] = ()
        self._recent: OrderedDict[int, bool] = OrderedDict()  # whether each coup is right so far
        ledger.books.use(layout)
        ledger.books.settle_basis(reader.first_hands())

    def run(self) -> None:
        ledger, read, legal = self.ledger, self.reader.read, self._legal
        width, has_cards = len(self.layout.columns), self.layout.has_hands
        has_more = bool(self._totals_at or self.layout.wagers)
        counts_copies = self.marks_shoes and has_cards and not ledger.shoe.infinite
        waiting, mark_at = ledger.copies.waiting, self._mark_at
        seen: dict[_Key, int] = Counter()
        hands, mark_cells = 0, None
        for number, cells in self.sheet.rows(self.layout.skip):
            try:
                if len(cells) != width:
                    cells = self._fitted(cells)
                player, banker, winner = read(cells)
                key = player[1], banker[1], winner
                dealt_right = right = legal.get(key) or self._judge(key, player, banker)
                if has_more:
                    right = self._check_totals_and_wagers(
                        number, cells, player, banker, winner, right
                    )
            except OddsError as error:
                self._pass_over(number, cells, error)
                mark_cells = None
                continue
            if has_more and self._is_another_bet(cells, player, banker, winner, right):
                continue
            hands += 1
            seen[key] += 1
            if has_cards and (hands < _FULLY_SAMPLED or not hands % _THEN_ONE_IN):
                ledger.sample.offer((key[0][:2], key[1][0]), _observed(player, banker, winner))
            if not right:
                self._fail(number, None if dealt_right else _observed(player, banker, winner))
            if counts_copies:
                now = cells[mark_at[0]] if len(mark_at) == 1 else [cells[n] for n in mark_at]
                if now != mark_cells or len(waiting) >= HANDS_AT_A_TIME:
                    mark_cells = now
                    self._note_mark(cells)
                waiting.append((number, player[0] + banker[0], right))
        ledger.failed_hands += ledger.copies.settle(self._mark, ended=True)
        self._enter(seen)

    def _fitted(self, cells: list[str]) -> list[str]:
        if late := self.reader.late_paths(cells):
            raise OddsError(
                f"{quoted(late[0])} is not in the first {HEAD_ROWS:,} records, so give it there too"
            )
        return padded(cells, len(self.layout.columns))

    def _judge(self, key: _Key, player: Hand, banker: Hand) -> bool:
        if key not in self._legal:
            verdict = not player[0] or _observed(player, banker, key[2]).fits(
                Dealer(self.ledger.tableau)
            )
            self._legal[key] = verdict
        return self._legal[key]

    def _check_totals_and_wagers(
        self,
        number: int,
        cells: list[str],
        player: Hand,
        banker: Hand,
        winner: str | None,
        right: bool,
    ) -> bool:
        """Whether the row is still right. Payouts have no right answer after an illegal draw."""
        if self.layout.wagers and self._judge((player[1], banker[1], None), player, banker):
            shown = Coup(player[0], banker[0]) if player[0] else str(winner)
            right &= self.ledger.books.check(number, cells, shown)
        totals = [label_text(cells[at]) for _, at in self._totals_at if not player[0]]
        if len(totals) == 2 and all(total in "0123456789" and len(total) == 1 for total in totals):
            ending = Ending(int(totals[0]), int(totals[1]), 2, 2)
            if ending.winner != winner:
                self.ledger.wrong_totals.add(
                    number, f"{ending.result}, but the winner is given as {winner}."
                )
                return False
        for side, at in self._totals_at:
            cards, shape = (player, banker)[side]
            if cards and cells[at] != "0123456789"[shape[3]]:
                text = label_text(cells[at])
                if not is_blank(text) and text.lstrip("0") != str(shape[3] or ""):
                    example = f"{' '.join(map(str, cards))} totals {shape[3]}, not {quoted(text)}."
                    self.ledger.wrong_totals.add(number, example)
                    return False
        return right

    def _is_another_bet(
        self, cells: list[str], player: Hand, banker: Hand, winner: str | None, right: bool
    ) -> bool:
        """Whether the row repeats a coup, as a log with a row for each bet does.

        Its cards and winner then count once. With round numbers it may be any recent coup, and is
        not another hand. Without, it can only be the coup above, and each row is still a hand.
        """
        numbered = self._round_at is not None
        if not self.layout.wagers or not (numbered or player[0]):
            return False
        names = [cells[n] for n in (*self._mark_at, self._round_at) if n is not None]
        this = hash((*names, player[0], banker[0], winner))
        was_right = self._recent.get(this)
        if was_right is None and len(self._recent) >= (_RECENT_ROUNDS if numbered else 1):
            self._recent.popitem(last=False)
        self._recent[this] = right and was_right is not False
        if was_right is not None:
            self.ledger.hands += not numbered
            self.ledger.failed_hands += not right and (was_right or not numbered)
        return was_right is not None

    def _fail(self, number: int, misdeal: ObservedCoup | None) -> None:
        self.ledger.failed_hands += 1
        if misdeal:
            self.ledger.misdealt += 1
            if len(self.ledger.misdeals) < MISDEALS_KEPT:
                self.ledger.misdeals.append((number, misdeal))

    def _pass_over(self, number: int, cells: list[str], error: OddsError) -> None:
        if is_empty(cells):
            return
        self._shuffles += self.reader.starts_a_shoe(cells)
        if self.reader.is_no_hand(cells):
            self.ledger.not_hands.add(number)
        else:
            cause = str(error).partition(". ")[0].rstrip(".")
            self.ledger.unreadable.add(
                number, f"{cause}, in {quoted(','.join(cells).rstrip(','))}."
            )

    def _note_mark(self, cells: list[str]) -> None:
        """A blank mark means the same as above, as when a sheet names each shoe only once."""
        names = [label_text(cells[n]) for n in self._mark_at]
        names = [name or old for name, old in zip(names, self._mark[2:] or names, strict=True)]
        mark = (self.sheet.title, str(self._shuffles), *names)
        self.ledger.failed_hands += self.ledger.copies.settle(self._mark, ended=mark != self._mark)
        self._mark = mark

    def _enter(self, seen: dict[_Key, int]) -> None:
        for (player, banker, winner), count in seen.items():
            ending = Ending(player[3], banker[3], player[2], banker[2])
            self.ledger.hands += count
            self.ledger.outcomes[winner or ending.winner] += count
            if winner is None and self.layout.roles["winner"]:
                self.ledger.without_winner += count
            if self.layout.has_hands:
                self.ledger.endings[ending] += count
