"""Times poquer and cardgame, which validate their input, beside C programs that do not."""

import filecmp
import random
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import harness

GAMES = 5_000_000
ROUNDS = 2_000_000


def poquer_input(rng: random.Random) -> str:
    hands = ["".join(dice) for dice in product("ARQCDN", repeat=5)]
    games = zip(rng.choices(hands, k=GAMES), rng.choices(hands, k=GAMES), strict=True)
    return "".join(f"{anna} {bernat}\n" for anna, bernat in games)


def cardgame_input(rng: random.Random) -> str:
    cards = rng.sample(range(1, 2 * ROUNDS + 1), ROUNDS)
    return "".join(f"{number}\n" for number in [ROUNDS, *cards])


def measure(problem: str, text: str, folder: Path) -> tuple[float, float]:
    """Seconds that the solution and its baseline take, once they are seen to agree."""
    case = folder / "case.txt"
    case.write_text(text)
    programs = {
        "rust": harness.cargo_build(problem)[problem],
        "c": harness.build_baseline(problem, folder),
    }
    for name, program in programs.items():
        harness.run([program], stdin=case, stdout=folder / name, cwd=folder)
    if not filecmp.cmp(folder / "rust", folder / "c", shallow=False):
        raise SystemExit(f"{problem} and its baseline disagree")
    jobs: dict[str, Callable[[], object]] = {
        name: partial(harness.run, [program], stdin=case, cwd=folder)
        for name, program in programs.items()
    }
    seconds = harness.side_by_side(jobs, rounds=31)
    return seconds["rust"], seconds["c"]


def main() -> None:
    rows = []
    for problem, size, make_input in [
        ("poquer", f"{GAMES:,} games", poquer_input),
        ("cardgame", f"N = {ROUNDS:,}", cardgame_input),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            rust, c = measure(problem, make_input(random.Random(1)), Path(folder))
        times = [f"{seconds * 1000:.0f} ms" for seconds in (rust, c)]
        rows.append([problem, size, *times, f"{rust / c:.2f}×"])
    harness.print_table(["Problem", "Input", "Solution", "C baseline", "Ratio"], rows)


if __name__ == "__main__":
    main()
