"""Wrong idea: in each half, Bessie's k-th lowest card should meet Elsie's k-th lowest.

Giving up one round can shift all the other pairs in her favour.
"""

from pathlib import Path

rounds, *elsie = map(int, Path("cardgame.in").read_text().split())
bessie = sorted(set(range(1, 2 * rounds + 1)) - set(elsie))
half = rounds // 2
early = sum(card > rival for card, rival in zip(bessie[half:], sorted(elsie[:half])))
late = sum(card < rival for card, rival in zip(bessie[:half], sorted(elsie[half:])))
Path("cardgame.out").write_text(f"{early + late}\n")
