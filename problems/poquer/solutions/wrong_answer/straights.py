"""Wrong idea: as in poker, five faces in a row are a straight, which beats three of a kind."""

import sys

FACES = "NDCQRA"


def value(hand: str) -> tuple[list[int], list[int]]:
    if set(hand) in (set(FACES[:5]), set(FACES[1:])):
        return [3, 1, 1, 1], [max(map(FACES.index, hand))]
    groups = sorted(((hand.count(face), FACES.index(face)) for face in set(hand)), reverse=True)
    return [size for size, _ in groups], [face for _, face in groups]


hands = [value(word) for word in sys.stdin.read().split()]
winners = ["Anna" if a >= b else "Bernat" for a, b in zip(hands[::2], hands[1::2])]
for winner in winners:
    print(winner)
print("Guanyades per l'Anna:", winners.count("Anna"))
print("Guanyades per en Bernat:", winners.count("Bernat"))
