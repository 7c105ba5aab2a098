"""Writes the cases of poquer and cardgame, other than the samples, again.

The answers come from other methods than the solutions use, so that each checks the other.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations_with_replacement, pairwise, product
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "cases"
FACES = "NDCQRA"
FULL_SIZE = 50_000

Game = tuple[str, str]


def write_case(problem: str, name: str, given: Iterable[object], answer: Iterable[object]) -> None:
    for extension, lines in [("in", given), ("out", answer)]:
        text = "".join(f"{line}\n" for line in lines)
        (CASES / problem / f"{name}.{extension}").write_bytes(text.encode())


def hand_value(hand: str) -> tuple[int, list[int]]:
    """The number of ordered pairs of equal dice rises with the kind. Then die meets die."""
    counts = Counter(hand)
    dice = sorted(((counts[face], FACES.index(face)) for face in hand), reverse=True)
    return sum(count for count, _ in dice), [face for _, face in dice]


def poquer_cases(rng: random.Random) -> dict[str, list[Game]]:
    def thrown(games: Iterable[Game]) -> list[Game]:
        return [("".join(rng.sample(a, 5)), "".join(rng.sample(b, 5))) for a, b in games]

    hands = sorted(map("".join, combinations_with_replacement(FACES, 5)), key=hand_value)
    kinds: dict[int, list[str]] = {}
    for hand in hands:
        kinds.setdefault(hand_value(hand)[0], []).append(hand)
    extremes = [hand for kind in kinds.values() for hand in (kind[0], kind[-1])]
    neighbours = [game for low, high in pairwise(hands) for game in [(low, high), (high, low)]]
    return {
        "empty": [],
        # The worst and the best hand of each kind, against one another.
        "kinds": thrown(product(extremes, extremes)),
        # Each hand against the next better one, from both seats. This fixes the whole order.
        "tie-breaks": thrown(neighbours),
        "ties": thrown((hand, hand) for hand in hands),
        # Longer than the reader's buffer.
        "random": thrown((rng.choice(hands), rng.choice(hands)) for _ in range(6000)),
    }


def most_wins(elsie: Sequence[int]) -> int:
    """By Hall's theorem, Bessie loses as many rounds as her worst shortfall.

    That is the most by which Elsie's early cards outnumber Bessie's in some top part of the deck,
    plus the same for Elsie's late cards in some bottom part.
    """
    rounds = len(elsie)
    deck, held = range(1, 2 * rounds + 1), set(elsie)

    def shortfall(cards: Iterable[int], rivals: set[int]) -> int:
        steps = ((card in rivals) - (card not in held) for card in cards)
        return max(accumulate(steps, initial=0))

    early, late = set(elsie[: rounds // 2]), set(elsie[rounds // 2 :])
    return rounds - shortfall(reversed(deck), early) - shortfall(deck, late)


def cardgame_cases(rng: random.Random) -> dict[str, list[int]]:
    def fair(rounds: int) -> list[int]:
        return rng.sample(range(1, 2 * rounds + 1), rounds)

    def extreme(rounds: int, spread: float) -> list[int]:
        """Elsie's cards come from the `spread` of the deck at the end that suits each half."""
        reach = int(2 * rounds * spread)
        early = rng.sample(range(2 * rounds - reach + 1, 2 * rounds + 1), rounds // 2)
        return early + rng.sample(range(1, reach + 1), rounds // 2)

    return {
        "smallest-none": [4, 1],
        "smallest-all": [1, 4],
        "interleaved": [*range(2, 129, 4), *range(4, 129, 4)],
        "random-small": fair(100),
        "extreme-small": extreme(100, 0.4),
        "elsie-holds-the-top": list(range(1001, 2001)),
        "elsie-holds-the-bottom": list(range(1, 1001)),
        "elsie-holds-the-middle": list(range(501, 1501)),
        "elsie-holds-both-ends": extreme(1000, 0.25),
        "random-full": fair(FULL_SIZE),
        "extreme-full": extreme(FULL_SIZE, 0.3),
    }


def main() -> None:
    for name, games in poquer_cases(random.Random(1)).items():
        winners = ["Anna" if hand_value(a) >= hand_value(b) else "Bernat" for a, b in games]
        totals = [
            f"Guanyades per l'Anna: {winners.count('Anna')}",
            f"Guanyades per en Bernat: {winners.count('Bernat')}",
        ]
        write_case("poquer", name, map(" ".join, games), winners + totals)
    for name, elsie in cardgame_cases(random.Random(1)).items():
        write_case("cardgame", name, [len(elsie), *elsie], [most_wins(elsie)])


if __name__ == "__main__":
    main()
