"""Save as adapter.py, then run: odds validate engine -- python adapter.py"""

import json
import sys

VALUES = dict(zip("A23456789TJQK", [*range(1, 10), 0, 0, 0, 0], strict=True))
# By Banker's total: the values of Player's third card that Banker draws against.
AGAINST = ["0123456789"] * 3 + ["012345679", "234567", "4567", "67", ""]


def total(hand: list[str]) -> int:
    return sum([VALUES[card[0]] for card in hand]) % 10


def deal(cards: list[str]) -> dict[str, object]:
    """Replace this with a call to your engine. It must deal `cards`, like "Ks", from the top."""
    player, banker, rest = [cards[0], cards[2]], [cards[1], cards[3]], iter(cards[4:])
    player_start, banker_start = total(player), total(banker)
    if player_start < 8 and banker_start < 8:
        banker_draws = banker_start <= 5
        if player_start <= 5:
            player.append(next(rest))
            banker_draws = str(total(player[2:])) in AGAINST[banker_start]
        if banker_draws:
            banker.append(next(rest))
    lead = total(player) - total(banker)
    winner = "player" if lead > 0 else "banker" if lead < 0 else "tie"
    return {"player": player, "banker": banker, "winner": winner}


if __name__ == "__main__":
    # Standard output is for replies alone, so whatever your engine prints goes to standard error.
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        replies.write(json.dumps(deal(json.loads(line)["cards"])) + "\n")
        replies.flush()
