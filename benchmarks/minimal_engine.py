"""A minimal, buffered engine: the baseline for `odds validate engine`. It may be given a fault."""

import json
import sys

POINTS = dict(zip("A23456789TJQK", [*range(1, 10), 0, 0, 0, 0], strict=True))
AGAINST = {3: {*range(10)} - {8}, 4: range(2, 8), 5: range(4, 8), 6: (6, 7), 7: ()}


def reply(cards, fault=None):
    player, banker = [cards[0], cards[2]], [cards[1], cards[3]]
    p = (POINTS[cards[0][0]] + POINTS[cards[2][0]]) % 10
    b = (POINTS[cards[1][0]] + POINTS[cards[3][0]]) % 10
    if fault == "one opening card":
        player, banker, p, b = cards[:1], cards[1:2], POINTS[cards[0][0]], POINTS[cards[1][0]]
    if p < 8 and b < 8 and fault != "nobody draws":
        draws = b < 6
        if p < 6:
            player.append(cards[4])
            third = POINTS[cards[4][0]]
            p = (p + third) % 10
            draws = b < 3 or (p if fault == "on total" else third) in AGAINST[b]
            p += 10 * (fault == "unknown" and third == 9)
        if draws:
            banker.append(cards[4 + (len(player) > len(banker))])
            b = (b + POINTS[banker[-1][0]]) % 10
    winner = "tie" if p == b else "player" if p > b else "banker"
    return {"player": player, "banker": banker, "winner": winner}


if __name__ == "__main__":
    for line in sys.stdin:
        sys.stdout.write(json.dumps(reply(json.loads(line)["cards"])) + "\n")
