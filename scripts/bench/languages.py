"""Measures what the cache of compiled files and the sandbox cost. Prints Markdown tables."""

import os
import tempfile
from pathlib import Path

from harness import Command, build_baseline, cargo_build, print_table, run, side_by_side

CASES = 500
SOLUTIONS = 3
JOBS = "2"

SUM_IN_CPP = """#include <bits/stdc++.h>
int main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }
"""
SUM_IN_C = """#include <stdio.h>
int main() { long a, b; return scanf("%ld %ld", &a, &b) != 2 || printf("%ld\\n", a + b) < 0; }
"""
VALIDATOR = """#include <stdio.h>
int main() { long a, b; return scanf("%ld %ld", &a, &b) == 2 ? 42 : 43; }
"""


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_cases(folder: Path, count: int, answer: str) -> Path:
    for index in range(count):
        write(folder / f"{index:04}.in", f"{index} 1\n")
        write(folder / f"{index:04}.{answer}", f"{index + 1}\n")
    return folder


def cached_cpp(runner: Path, folder: Path) -> None:
    cases = write_cases(folder / "one", 1, "out")
    source, binary = write(folder / "sum.cpp", SUM_IN_CPP), folder / "sum"
    run(["g++", "-O2", source, "-o", binary])
    from_source: Command = [runner, "judge", cases, source]
    run(from_source)
    seconds = side_by_side(
        {
            "binary": lambda: run([runner, "judge", cases, "--", binary]),
            "source": lambda: run(from_source),
        },
        rounds=31,
    )
    times = [seconds["binary"], seconds["source"], seconds["source"] - seconds["binary"]]
    print_table(
        ["Job", "Its binary", "The source", "Difference", "Target"],
        [["An unchanged C++ file, 1 case", *(f"{t * 1000:.1f} ms" for t in times), "20 ms"]],
    )


def sandboxed_verify(runner: Path, folder: Path) -> None:
    package = folder / "package"
    write(package / "problem.yaml", "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n")
    write_cases(package / "data" / "secret", CASES, "ans")
    write(package / "input_validators" / "valid.c", VALIDATOR)
    for index in range(SOLUTIONS):
        write(package / "submissions" / "accepted" / f"{index}.c", SUM_IN_C)
    runs = CASES * (SOLUTIONS + 1)
    program = folder / "sum-in-c"
    run(["cc", "-O2", write(folder / "sum.c", SUM_IN_C), "-o", program])
    cases = write_cases(folder / "floor", runs, "out")
    floor: Command = [build_baseline("spawn_floor", folder), program, cases, str(runs), JOBS]

    def verify(sandbox: str) -> None:
        run([runner, "verify", package, "-j", JOBS, f"--sandbox={sandbox}"])

    verify("true")
    verify("false")
    seconds = side_by_side(
        {"floor": lambda: run(floor), "on": lambda: verify("true"), "off": lambda: verify("false")}
    )
    print_table(
        ["Job", "Spawn floor", "Runner", "Ratio", "Target"],
        [
            [
                f"verify: {CASES} cases × {SOLUTIONS} solutions and a validator, sandbox {state}",
                f"{seconds['floor']:.2f} s",
                f"{seconds[state]:.2f} s",
                f"{seconds[state] / seconds['floor']:.2f}×",
                target,
            ]
            for state, target in [("on", "1.6×"), ("off", "")]
        ],
    )


def main() -> None:
    runner = cargo_build("runner")["runner"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["RUNNER_CACHE_DIR"] = str(folder / "cache")
        cached_cpp(runner, folder)
        sandboxed_verify(runner, folder)


if __name__ == "__main__":
    main()
