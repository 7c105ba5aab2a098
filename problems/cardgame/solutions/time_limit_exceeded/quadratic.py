"""Wrong idea: 50,000 rounds are few enough to search Bessie's whole hand in each of them.

The answers are right, but they take over half a billion steps.
"""

from pathlib import Path


def wins(bessie: list[int], elsie: list[int]) -> int:
    won = 0
    for rival in elsie:
        winners = [card for card in bessie if card > rival]
        if winners:
            bessie.remove(min(winners))
            won += 1
    return won


rounds, *elsie = map(int, Path("cardgame.in").read_text().split())
bessie = sorted(set(range(1, 2 * rounds + 1)) - set(elsie))
half = rounds // 2
early = wins(bessie[half:], elsie[:half])
late = wins([-card for card in bessie[:half]], [-card for card in elsie[half:]])
Path("cardgame.out").write_text(f"{early + late}\n")
