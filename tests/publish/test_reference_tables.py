from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

import odds
from odds import OddsError, Shoe
from odds.bets.arguments import select_game
from odds.bets.selection import Selection
from odds.game.cards import Card
from odds.reference.names import reference_table
from odds.reference.subject import TableSubject
from tests import oracle

SHOES = [list("A2346K7"), list("KK33568"), list("KQA2459")]


def subject(cards):
    return TableSubject((Shoe.from_counts(Counter(cards)),))


def pages(name, decks=(8,), **game):
    made = reference_table(
        name, TableSubject(tuple(map(Shoe.from_decks, decks)), select_game(**game))
    )
    return {page.title: page for page in made.to_tables(digits=4)}


def naive_decisions(shoe):
    """For each position, Banker's result on every deal that reaches it: drawing, and standing."""
    found = {}
    for cards in permutations(shoe, 6):
        player, banker, rest = [cards[0], cards[2]], [cards[1], cards[3]], list(cards[4:])
        if max(oracle.total(player), oracle.total(banker)) < 8:
            if oracle.total(player) <= 5:
                player.append(rest.pop(0))
            third = str(oracle.value(player[2])) if len(player) == 3 else "stood"
            winners = (oracle.winner(player, hand) for hand in ([*banker, rest[0]], banker))
            results = [{"banker": 1, "tie": 0, "player": -1}[winner] for winner in winners]
            found.setdefault((str(oracle.total(banker)), third), []).append(results)
    return found


@pytest.mark.parametrize("shoe", SHOES)
def test_draw_or_stand_agrees_with_dealing_every_order(shoe):
    naive, rows = (
        naive_decisions(shoe),
        list(reference_table("draw-or-stand", subject(shoe)).to_dict()["rows"]),
    )
    assert len(rows) == 88
    for row in rows:
        deals = naive.pop((row["banker_total"], row["player_third_card"]), [])
        assert Fraction(row["exact_probability"]) == Fraction(len(deals), 5040)
        means = [Fraction(sum(results), len(deals)) for results in zip(*deals, strict=True)]
        assert [row["exact_draw"], row["exact_stand"]] == (list(map(str, means)) or [None, None])
        by_choice = dict(zip(["draw", "stand"], means or [0, 0], strict=True))
        better = [choice for choice in by_choice if by_choice[choice] > by_choice[row["rule"]]]
        assert [row["better_choice"]] == (better or [None])
    assert not naive


def test_following_the_rule_gives_the_edge_of_player_under_any_tableau():
    # Naturals favour neither hand, so the decisions account for all of Banker's lead.
    rules = "[tableau]\nplayer_draws_on = [0, 1, 2, 3, 4]\nbanker_draws_if_player_stood = [0, 6]"
    game, shoe = odds.Game.from_toml(f'bets = ["player"]\n{rules}'), Shoe.from_decks(2)
    rows = reference_table("draw-or-stand", TableSubject((shoe,), select_game(game))).records()
    lead = sum(Fraction(r["exact_probability"]) * Fraction(r[f"exact_{r['rule']}"]) for r in rows)
    assert lead == odds.compute(shoe, game=game).bets["player"].house_edge


@pytest.mark.parametrize("shoe", SHOES[:2])
def test_the_totals_agree_with_dealing_every_order(shoe):
    final, won, margins = Counter(), Counter(), Counter()
    for (player, banker), ways in oracle.coups(shoe).items():
        final[oracle.total(player), oracle.total(banker)] += ways
        winner, lead = oracle.winner(player, banker), oracle.total(player) - oracle.total(banker)
        won[oracle.total(player[:2]), oracle.total(banker[:2]), winner] += ways
        margins[f"{winner.title()} by {abs(lead)}" if lead else "Tie"] += ways
    made = reference_table("final-totals", subject(shoe))
    assert Counter({(row[1], row[2]): row[3] for row in made.data.rows}) == final
    _, grid, by_margin = made.to_tables(digits=4)
    assert Counter({row[0]: int(row[1].replace(",", "")) for row in by_margin.rows}) == margins
    shown = {(p, b): float(grid.rows[p][b + 1]) for p, b in final}
    assert shown == pytest.approx({totals: ways / 50.4 for totals, ways in final.items()}, abs=1e-3)
    rows = reference_table("opening-totals", subject(shoe)).data.rows
    assert Counter({(*r[1:3], r[4]): r[5] for r in rows if not r[4][-1].isdigit()}) == won


def test_a_printed_card_leaves_five_to_deal():
    game = select_game().game
    game = replace(game, tableau=game.tableau._replace(player_starts_with=Card.of("5")))
    made = reference_table("draw-or-stand", subject(SHOES[0])._replace(chosen=Selection(game)))
    openings = [(["5", c], [a, b]) for a, b, c in permutations(SHOES[0], 3)]
    decided = sum(max(map(oracle.total, hands)) < 8 for hands in openings)
    chances = (Fraction(row["exact_probability"]) for row in made.records())
    assert sum(chances) == Fraction(decided, len(openings))


def test_a_pay_table_for_readers():
    page = pages("lines", bets="banker")["Banker, 8 decks"]
    assert [" | ".join(filter(None, row)) for row in page.rows] == [
        "Banker wins | 1 to 1, less 5% | 2,292,252,566,437,888 | 0.458597 | 1 in 2.18 | 0.435668",
        "tie | push | 475,627,426,473,216 | 0.095156 | 1 in 10.51 | 0.000000",
        "anything else | lose | 2,230,518,282,592,256 | 0.446247 | 1 in 2.24 | -0.446247",
        "Total | 4,998,398,275,503,360 | 1.000000 | -0.010579",
    ]


def test_edges_are_a_grid_of_names_by_decks_under_the_rules_used():
    heading, grid, rules, _ = pages(
        "edges", (6, 8), bets=["banker", "tie"], pays={"tie": 9}
    ).values()
    assert any("tie pays 9 to 1" in note for note in heading.notes)
    assert grid.columns == ["Bet", "6 decks", "8 decks"]
    assert grid.rows == [["Banker", "1.0558%", "1.0579%"], ["Tie", "4.9313%", "4.8440%"]]
    assert [row[1] for row in rules.rows] == ["1 to 1, less 5%", "9 to 1"]


def test_a_games_own_terms_join_the_usual_ones():
    ties = pages("tie-pays", pays={"tie": 10})["Tie"]
    assert [row[1] for row in ties.rows] == ["8 to 1", "9 to 1", "10 to 1"]
    shares = pages("commission", commission="2.75%")["House edge of Banker"]
    assert [row[0] for row in shares.rows[5:8]] == ["2.5%", "2.75%", "3.0%"]


@pytest.mark.parametrize(
    ("name", "asked", "words"),
    [
        ("removal", TableSubject((Shoe.from_decks("inf"),)), "Give a finite one"),
        ("closed-forms", subject(SHOES[0]), "fresh shoes"),
    ],
)
def test_a_table_with_no_meaning_is_refused(name, asked, words):
    with pytest.raises(OddsError, match=words):
        reference_table(name, asked)
