"""The usual O(N log N) solution, as in sorting.cpp."""

from pathlib import Path


def wins(bessie: list[int], elsie: list[int]) -> int:
    rivals, won = sorted(elsie), 0
    for card in sorted(bessie):
        won += card > rivals[won]
    return won


rounds, *elsie = map(int, Path("cardgame.in").read_text().split())
bessie = sorted(set(range(1, 2 * rounds + 1)) - set(elsie))
half = rounds // 2
early = wins(bessie[half:], elsie[:half])
late = wins([-card for card in bessie[:half]], [-card for card in elsie[half:]])
Path("cardgame.out").write_text(f"{early + late}\n")
