import json
from fractions import Fraction

import odds


def test_decimal_payouts_are_the_exact_ones_as_numbers():
    vectors = odds.vectors(game="commission")
    cases = json.loads(vectors.render("json"), parse_float=Fraction)["vectors"]
    for case in cases:
        assert case["decimal_payouts"] == {bet: Fraction(x) for bet, x in case["payouts"].items()}
    assert {case.decimal_payouts["banker"] for case in vectors} == {0.95, 0, -1}
