"""A sound file is never FAILED, and one with a wrong claim is never PASSED."""

import csv
import io
import json
import shlex
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import odds
from odds.errors import Message
from tests import oracle, published
from tests.logs.made import LAYOUTS, pays, rounds, rows

ROUNDS = rounds(70)


def delimited(separator):
    def write(table):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(table)
        return text.getvalue()

    return write


def markdown(table):
    lines = [table[0], ["---"] * len(table[0]), *table[1:]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def html(table):
    return "<table>" + "".join("<tr><td>" + "<td>".join(cells) for cells in table) + "</table>"


def json_lines(table):
    return "\n".join(json.dumps(dict(zip(table[0], cells, strict=True))) for cells in table[1:])


WRITERS = [*map(delimited, ",;\t"), markdown, html, json_lines]
HEADINGS = [str, str.upper, str.title, lambda text: text.replace("_", " "), " {} ".format]
CELLS = [str, str.upper, str.lower, " {} ".format]


@st.composite
def spellings(draw):
    """A function that writes records in some format, order of columns and case."""
    write, heading, cell = (draw(st.sampled_from(each)) for each in (WRITERS, HEADINGS, CELLS))
    seed, extra = draw(st.integers(0, 99)), draw(st.sampled_from([{}, {"venue": "Casino Azur"}]))

    def spell(records):
        names = Random(seed).sample([*records[0], *extra], len(records[0]) + len(extra))
        table = [[cell((record | extra)[name]) for name in names] for record in records]
        return write([list(map(heading, names)), *table])

    return spell


def verdict(check, text, **options):
    try:
        return check(io.StringIO(text), **options).verdict
    except odds.OddsError:
        return "refused"


@settings(max_examples=80)
@given(st.sampled_from(sorted(LAYOUTS)), spellings(), st.integers(1, 68), st.data())
def test_logs(name, spell, row, data):
    records = rows(LAYOUTS[name], ROUNDS)
    assert verdict(odds.validate_log, spell(records)) != "failed"

    # These follow from the rest of their row, so any other value is a wrong claim.
    claims = {"winner", "result", "outcome", "a", "x", "net", "payout", "profit", "tie_win"}
    claims &= records[0].keys() - ({"winner"} if name == "two payout columns" else set())
    assume(claims)
    column = data.draw(st.sampled_from(sorted(claims)))
    other = data.draw(st.sampled_from(sorted({record[column] for record in records})))
    assume(other != records[row][column])
    records[row][column] = other
    assert verdict(odds.validate_log, spell(records)) != "passed"


EDGES = {
    row["id"]: Fraction(row["house_edge_8_decks"].rstrip("%"))
    for row in published.rows("published-bets.csv")
    if row["house_edge_8_decks"].endswith("%")
}
LABELS = {
    "banker": ["Banker", "Banker bet", "Banker (5% commission)", "庄"],
    "player": ["Player", "Player (1:1)", "Punto"],
    "tie": ["Tie", "Tie 8:1", "Tie (9 for 1)", "Tie, as usual"],
    "dragon7": ["Dragon 7", "Dragon 7 (40 to 1)"],
    "banker-ez": ["Banker (EZ)", "EZ Banker"],
    "player-pair": ["Player Pair", "Player / Banker Pair"],
}
FORMS = {
    "House edge": lambda edge: f"{float(edge):.2f}%",
    "Edge (%)": lambda edge: f"{float(edge):.2f}",
    "RTP": lambda edge: f"{float(100 - edge):.2f} %",
    "EV": lambda edge: f"{float(-edge / 100):.4f}",
}


@settings(max_examples=80)
@given(spellings(), st.sampled_from(sorted(FORMS)), st.sampled_from(sorted(LABELS)), st.data())
def test_figures(spell, heading, wrong, data):
    labels = {bet: data.draw(st.sampled_from(LABELS[bet])) for bet in LABELS}

    def table(error):
        edges = {bet: EDGES[bet] + (error if bet == wrong else 0) for bet in labels}
        return spell([{"Bet": labels[bet], heading: FORMS[heading](edges[bet])} for bet in labels])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("odds.validate.figures.comparison.MAX_SEARCHES", 0)
        assert verdict(odds.validate_figures, table(0)) != "failed"
        error = data.draw(st.sampled_from([Fraction(1, 100), Fraction(-1, 100), 1]))
        assert verdict(odds.validate_figures, table(error)) != "passed"


def advice(check, path, options):
    """Each argument, with its value, that a refusal or an incomplete report suggests."""
    try:
        messages = [each.remedy for each in check(path, **options).unchecked]
    except odds.OddsError as error:
        messages = [error.message]
    mentions = (
        a for message in messages if isinstance(message, Message) for a in message.arguments
    )
    return [{each.name: each.value} for each in mentions if each.value is not None]


SOUND = [
    (kind, row["file"])
    for kind in ("logs", "figures")
    for row in published.rows(f"{kind}/expected.csv")
    if "failed" not in row["verdict"] and not {"--bet", "--game"} & {*shlex.split(row["options"])}
]


@pytest.mark.parametrize(("kind", "name"), SOUND)
def test_advice_that_is_followed_fails_no_sound_file(kind, name):
    check = odds.validate_log if kind == "logs" else odds.validate_figures
    path, verdicts = published.DATA / kind / name, ["refused"]
    for first in advice(check, path, {}):
        for options in (first, *(first | second for second in advice(check, path, first))):
            try:
                verdicts.append(check(path, **options).verdict)
            except odds.OddsError:
                continue
    assert "failed" not in verdicts


def fair_log(seed, coups):
    """Shoes with their cards, and three bettors: flat, doubling after a loss, and on a whim."""
    random, doubled, lines = Random(seed), 10, ["shoe,round,player,banker,user,bet,stake,net"]
    for n, (shoe, player, banker) in enumerate(oracle.fair_hands(coups, seed)):
        winner, whim = oracle.winner(player, banker), random.choice(["player", "banker", "tie"])
        for user, bet, stake in (("a", "banker", 20), ("b", "player", doubled), ("c", whim, 20)):
            net = float(stake * pays(bet, winner))
            lines.append(
                f"{shoe},{n},{' '.join(player)},{' '.join(banker)},{user},{bet},{stake},{net}"
            )
        doubled = 10 if winner == "player" or doubled > 1000 else 2 * doubled
    return "\n".join(lines)


def fair_outcomes(seed, coups):
    return "".join(oracle.winner(*hands)[0].upper() for _, *hands in oracle.fair_hands(coups, seed))


@pytest.mark.parametrize(
    ("make", "logs", "alpha"), [(fair_log, 60, 0.2), (fair_outcomes, 300, 0.1)]
)
def test_fair_logs_fail_no_more_often_than_alpha(make, logs, alpha):
    texts = (make(seed, 160) for seed in range(logs))
    verdicts = Counter(verdict(odds.validate_log, text, alpha=alpha) for text in texts)
    assert verdicts["failed"] <= alpha * logs and verdicts.keys() <= {"failed", "passed"}
