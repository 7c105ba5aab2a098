"""Times what the runner adds to a compiler, and what it saves. Prints a Markdown table."""

import itertools
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import cargo_build, print_table, run, side_by_side

# This header brings some 400 others, each of which the cache must find unchanged.
CPP = """#include <bits/stdc++.h>
int main() {
    std::vector<long> numbers(2);
    for (long &number : numbers) std::cin >> number;
    std::sort(numbers.begin(), numbers.end());
    std::cout << numbers[0] + numbers[1] << '\\n';
}
"""
GXX = ["g++", "-std=gnu++20", "-O2", "-Wall", "-DONLINE_JUDGE"]
PYTHON = "print(sum(map(int, input().split())))\n"

Job = Callable[[], None]


def after_edit(source: Path, comment: str, job: Job) -> Job:
    """The job, each time on a text that no cache has seen."""
    text, edits = source.read_text(), itertools.count()

    def edit_and_run() -> None:
        source.write_text(f"{text}{comment} edit {next(edits)}\n")
        job()

    return edit_and_run


def cpp_rows(judge: Callable[..., Job], folder: Path, rounds: int) -> list[list[str]]:
    source, binary = folder / "sum.cpp", folder / "sum"
    source.write_text(CPP)
    plain = partial(run, [*GXX, source, "-o", binary])
    edited = after_edit(source, "//", judge(source))

    # The first build is a one-off, and the second precompiles the header.
    first = side_by_side({"g++": plain, "runner": edited}, rounds=1)
    second = side_by_side({"g++": plain, "runner": edited}, rounds=1)
    later = side_by_side({"g++": plain, "runner": edited}, rounds=rounds)
    rows = [
        [job, f"{took['runner']:.2f} s", f"g++: {took['g++']:.2f} s"]
        + [f"{took['runner'] / took['g++']:.2f}×"]
        for job, took in [
            ("A C++ file, with an empty cache", first),
            ("Its first edit, which precompiles", second),
            ("Each later edit", later),
        ]
    ]
    jobs = {"floor": judge("--", binary), "runner": judge(source)}
    return [*rows, difference("Unchanged", "its binary", side_by_side(jobs, rounds=6 * rounds))]


def python_row(judge: Callable[..., Job], folder: Path, rounds: int) -> list[str]:
    """Both sides find the interpreter and run the case, so they differ by the syntax check."""
    edited, unchanged = folder / "edited.py", folder / "unchanged.py"
    edited.write_text(PYTHON)
    unchanged.write_text(PYTHON)
    judge(unchanged)()
    jobs: dict[str, Job] = {
        "floor": judge(unchanged),
        "runner": after_edit(edited, "#", judge(edited)),
        "start": partial(run, [sys.executable, "-c", ""]),
    }
    took = side_by_side(jobs, rounds=6 * rounds)
    row = difference("An edit of a Python file", "unchanged", took)
    row[-1] += f" (one start of Python: {took['start'] * 1000:.0f} ms)"
    return row


def difference(job: str, floor: str, seconds: dict[str, float]) -> list[str]:
    ours, theirs = seconds["runner"] * 1000, seconds["floor"] * 1000
    return [job, f"{ours:.1f} ms", f"{floor}: {theirs:.1f} ms", f"{ours - theirs:+.1f} ms"]


def measure(runner: Path, folder: Path, rounds: int = 5) -> None:
    cases = folder / "cases"
    cases.mkdir()
    (cases / "1.in").write_text("1 2\n")
    (cases / "1.out").write_text("3\n")
    os.environ["RUNNER_CACHE_DIR"] = str(folder / "cache")

    def judge(*program: str | Path) -> Job:
        return partial(run, [runner, "judge", cases, *program])

    rows = [*cpp_rows(judge, folder, rounds), python_row(judge, folder, rounds)]
    print_table(["From source to verdict, 1 case", "Runner", "Beside", "Result"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure(cargo_build("runner")["runner"], Path(folder))


if __name__ == "__main__":
    main()
