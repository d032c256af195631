"""A deliberately naive second copy of the game, which shares no code with `odds`.

A card is two characters, such as "Ks".
"""

from collections import Counter
from itertools import permutations
from random import Random

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]
VALUES = {"A": 1, "T": 0, "J": 0, "Q": 0, "K": 0} | {str(n): n for n in range(10)}


def value(card):
    return VALUES[card[0]]


def total(hand):
    return sum(value(card) for card in hand) % 10


def deal(cards):
    """(Player's cards, Banker's cards) from the top of `cards`."""
    player, banker, rest = [cards[0], cards[2]], [cards[1], cards[3]], list(cards[4:])
    if total(player) >= 8 or total(banker) >= 8:
        return player, banker
    if total(player) >= 6:
        if total(banker) <= 5:
            banker.append(rest.pop(0))
        return player, banker
    player.append(rest.pop(0))
    third, score = value(player[2]), total(banker)
    if (
        score <= 2
        or (score == 3 and third != 8)
        or (score == 4 and 2 <= third <= 7)
        or (score == 5 and 4 <= third <= 7)
        or (score == 6 and 6 <= third <= 7)
    ):
        banker.append(rest.pop(0))
    return player, banker


def winner(player, banker):
    if total(player) == total(banker):
        return "tie"
    return "player" if total(player) > total(banker) else "banker"


def coups(shoe):
    """How many orderings of six of the physical cards in `shoe` give each (player, banker)."""
    return Counter(tuple(map(tuple, deal(cards))) for cards in permutations(shoe, 6))


def random_shoe(seed, size, ranks="A23456789TJQK", suits="cdhs"):
    """Physical cards, drawn with replacement so that identical ones turn up."""
    random = Random(seed)
    return [random.choice(ranks) + random.choice(suits) for _ in range(size)]


def fair_hands(count, seed=0, decks=8, dealer=deal):
    """(shoe number, Player's cards, Banker's cards) for `count` coups from shuffled shoes."""
    random, shoe, cards = Random(seed), 0, []
    for _ in range(count):
        if len(cards) < 20:
            shoe, cards = shoe + 1, random.sample(DECK * decks, 52 * decks)
        player, banker = dealer(cards[:12])
        del cards[: len(player) + len(banker)]
        yield shoe, player, banker
