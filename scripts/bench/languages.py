"""Times an unchanged C++ file beside its ready binary. Prints a Markdown table."""

import os
import tempfile
from functools import partial
from pathlib import Path

from harness import cargo_build, print_table, run, side_by_side

# This header brings some 400 others, each of which the cache must find unchanged.
SOURCE = """#include <bits/stdc++.h>
int main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }
"""


def measure(runner: Path, folder: Path) -> None:
    cases, source, binary = folder / "cases", folder / "sum.cpp", folder / "sum"
    cases.mkdir()
    (cases / "1.in").write_text("1 2\n")
    (cases / "1.out").write_text("3\n")
    source.write_text(SOURCE)
    run(["g++", "-O2", source, "-o", binary])
    os.environ["RUNNER_CACHE_DIR"] = str(folder / "cache")
    jobs = {
        "binary": partial(run, [runner, "judge", cases, "--", binary]),
        "source": partial(run, [runner, "judge", cases, source]),
    }
    jobs["source"]()
    seconds = side_by_side(jobs, rounds=31)
    times = [seconds["binary"], seconds["source"], seconds["source"] - seconds["binary"]]
    print_table(
        ["Job", "Its binary", "The source", "Difference", "Target"],
        [["An unchanged C++ file, 1 case", *(f"{t * 1000:.1f} ms" for t in times), "20 ms"]],
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure(cargo_build("runner")["runner"], Path(folder))


if __name__ == "__main__":
    main()
