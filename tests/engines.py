"""An engine written as engines are, with a switch for each fault. It shares no code with `odds`."""

from operator import itemgetter

AGAINST = {0: range(10), 1: range(10), 2: range(10), 3: [0, 1, 2, 3, 4, 5, 6, 7, 9]}
AGAINST |= {4: range(2, 8), 5: range(4, 8), 6: [6, 7]}
POINTS = dict(zip("A23456789TJQK", [*range(1, 10), 0, 0, 0, 0], strict=True))


def engine(*faults, order="PBPB", hands=True, payouts=False, flip=None):
    """`payouts` may list bets.

    `flip` is ("player", total), or (Banker's total, Player's third card or None).
    """
    points = dict(POINTS)
    if "courts" in faults:
        points |= {"J": 1, "Q": 2, "K": 3}
    if "ten is 10" in faults:
        points |= dict.fromkeys("TJQK", 10)
    if "queen is 5" in faults:
        points["Q"] = 5

    kept = [None]
    opening = 1 if "one card" in faults else 2
    slots = len(order) == 6
    to_player, to_banker = (
        itemgetter(*(n for n, side in enumerate(order) if side == who)) for who in "PB"
    )

    def total(hand):
        added = 0
        for card in hand:  # Twice as fast as `sum`, and a full run deals a million coups.
            added += points[card[0]]
        return added % 10

    def decided_on(hand):
        return sum(points[card[0]] for card in hand) if "uncut" in faults else total(hand)

    def banker_draws(player, banker):
        score = decided_on(banker)
        third = points[player[-1][0]] if len(player) > opening else None
        if "stale third" in faults:
            kept[:] = kept if third is None else [third]
            third = kept[0]
        if "nobody draws" in faults or "banker stands" in faults:
            return False
        if "ten unmatched" in faults and third is not None and player[2][0] == "T":
            return False
        if third == 0 and "zero is none" in faults:
            third = None
        if third is not None and "own card" in faults:
            third = points[banker[-1][0]]
        if third is None and "1 to 5 if stood" in faults:
            return 1 <= score <= 5
        if "both 0-5" in faults:
            return score <= 5
        if third is None and "never if stood" in faults:
            return False
        if third is None and "table if stood" in faults:
            third = 0
        if third is not None and "on total" in faults:
            third = total(player)
        draws = score <= 5 if third is None else score <= 2 or third in AGAINST.get(score, ())
        return draws != (flip == (score, third))

    def deal(cards):
        cards = cards[1:] if "burns" in faults else cards
        player, banker = list(to_player(cards)), list(to_banker(cards))
        player_rest = player[2:] if slots else cards[4:]
        banker_rest = banker[2:] + cards[6:] if slots else player_rest
        player, banker = player[:opening], banker[:opening]
        if "no naturals" in faults or max(total(player), total(banker)) < 8:
            draws = decided_on(player) <= 5 and "nobody draws" not in faults
            if draws != (flip == ("player", total(player))):
                player.append(player_rest.pop(0))
            while banker_draws(player, banker):
                banker.append(banker_rest.pop(0))
                if "again" not in faults:
                    break
        lead = total(player) - total(banker)
        if "8 beats 9" in faults and (len(player + banker), total(player), lead) == (4, 8, -1):
            lead = 1
        if "9 confuses" in faults and player[2:] and player[2][0] == "9":
            lead = -lead
        reply = {"winner": "tie" if not lead else "player" if lead > 0 else "banker"}
        if hands:
            reply |= {"player": player, "banker": banker}
        if payouts:
            reply["payouts"] = pay(player, banker, reply["winner"])
        return reply

    def is_pair(hand):
        if "pair by value" in faults:
            return points[hand[0][0]] == points[hand[1][0]]
        if "pair of three" in faults:
            return len({card[0] for card in hand}) < len(hand)
        if "pair by card" in faults:
            return hand[0] == hand[1]
        return hand[0][0] == hand[1][0] and not ("pair of two" in faults and len(hand) > 2)

    def pay(player, banker, winner):
        push = -1 if "tie loses" in faults else 0
        anyhow = "without winning" in faults
        dragon = len(banker) == 3 and total(banker) == 7 and (anyhow or winner == "banker")
        panda = len(player) == 3 and total(player) == 8 and (anyhow or winner == "player")
        dragon = dragon and not ("dragon if both drew" in faults and len(player) == 2)
        any_seven = "any 7 pushes" in faults and total(banker) == 7
        natural = total(player) > 7 and (len(player) == 2 or "three-card natural" in faults)
        bonus = {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}.get(total(player) - total(banker), -1)
        net = 1 if "no commission" in faults else 0.95
        paid = {
            "player": {"player": 1, "banker": -1, "tie": push}[winner],
            "banker": {"player": -1, "banker": net, "tie": push}[winner],
            "banker-ez": {"player": -1, "banker": int(not (dragon or any_seven)), "tie": push}[
                winner
            ],
            "dragon-bonus-player": {"player": 1, "banker": -1, "tie": 0}[winner]
            if natural
            else bonus,
            "tie": 8 if winner == "tie" else -1,
            "dragon7": 40 if dragon else -1,
            "panda8": 25 if panda else -1,
            "player-pair": 11 if is_pair(player) else -1,
        }
        if payouts is not True:
            paid = {bet: paid[bet] for bet in payouts}
        else:
            del paid["banker-ez"], paid["dragon-bonus-player"]
        return {bet: won + ("gross" in faults and won > 0) for bet, won in paid.items()}

    return deal


if __name__ == "__main__":
    import json
    import sys

    deal = engine(*sys.argv[1:], payouts=True)
    for line in sys.stdin:
        print(json.dumps(deal(json.loads(line)["cards"])))
