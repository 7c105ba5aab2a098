"""Times `runner verify` on two packages, and measures the runner's memory on a class. Linux only.

usage: verify.py [speed] [lazy] [memory]     (default: all)
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from functools import partial
from pathlib import Path

import harness
from harness import Command

CASES = 500
SLOW_CASES = 41
CLASS_CASES = 20
CLASS_SIZES = (30, 300)

MANIFEST = """\
problem_format_version: 2025-09
name: Double
uuid: {uuid}
limits:
  time_limit: 1.0
"""


def program(body: str) -> str:
    """C that reads a number `n`, and then does as `body` says."""
    start = '#include <stdio.h>\nint main(void) {\n    int n = -1;\n    if (scanf("%d", &n) != 1)'
    return f"{start} return 1;\n    {body}\n}}\n"


def printing(value: str) -> str:
    return program(f'printf("%d\\n", {value});')


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_cases(folder: Path, count: int, answer: str) -> Path:
    for number in range(count):
        write(folder / f"{number:04}.in", f"{number}\n")
        write(folder / f"{number:04}.{answer}", f"{2 * number}\n")
    return folder


def write_package(package: Path, programs: dict[str, str], cases: int) -> list[Path]:
    """Returns the paths of the programs."""
    # BAPCtools remembers each uuid, and fails a package that has another's.
    write(package / "problem.yaml", MANIFEST.format(uuid=uuid.uuid4()))
    write(package / "statement/problem.en.tex", "\\problemname{Double}\n")
    write_cases(package / "data/secret", cases, "ans")
    return [write(package / name, text) for name, text in programs.items()]


def speed(runner: Path, folder: Path) -> None:
    package = folder / "double"
    programs = {
        "submissions/accepted/times.c": printing("2 * n"),
        "submissions/accepted/plus.c": printing("n + n"),
        "submissions/wrong_answer/last.c": printing(f"2 * n + (n == {CASES - 1})"),
        "input_validators/range.c": program("return n >= 0 ? 42 : 43;"),
    }
    paths = write_package(package, programs, CASES)

    runs = CASES * len(programs)
    floor: Command = [
        harness.build_baseline("spawn_floor", folder),
        harness.compile_c(folder / "times", paths[0]),
        write_cases(folder / "floor", runs, "out"),
        str(runs),
        "2",
    ]
    verify: Command = [runner, "verify", package, "-j2", "--sandbox"]
    commands = {"`spawn_floor.c`": floor, "`runner verify`, sandbox on": verify}
    harness.run(verify)
    seconds = harness.side_by_side({n: partial(harness.run, c) for n, c in commands.items()}, 15)
    if bapctools := shutil.which("bt"):
        peer = partial(harness.run, [bapctools, "run", "-G", "-j2", "-B"], cwd=package)
        peer()
        seconds |= harness.side_by_side({"BAPCtools' `bt run`, no validator": peer}, 3)

    least = seconds["`spawn_floor.c`"]
    harness.print_table(
        [f"{CASES} cases × 3 solutions and a validator", "Time", "× floor"],
        [[name, f"{taken:.2f} s", f"{taken / least:.2f}×"] for name, taken in seconds.items()],
    )


def lazy(runner: Path, folder: Path) -> None:
    """Real packages spend their time on solutions that are too slow, as this one does."""
    package = folder / "slow"
    # It is quick on the first ten cases. On the others it spins for 10 s, unless it is stopped.
    spin = "while (n >= 10 && clock() < 10 * CLOCKS_PER_SEC) {}"
    slow = "#include <time.h>\n" + program(f'{spin} printf("%d\\n", 2 * n);')
    programs = {
        "submissions/accepted/times.c": printing("2 * n"),
        "submissions/time_limit_exceeded/spin.c": slow,
        "input_validators/range.c": program("return n >= 0 ? 42 : 43;"),
    }
    write_package(package, programs, SLOW_CASES)

    verify: Command = [runner, "verify", package, "-j2", "--sandbox"]
    jobs = {"`runner verify --lazy`": partial(harness.run, [*verify, "--lazy"])}
    if bapctools := shutil.which("bt"):
        jobs["BAPCtools' `bt run`"] = partial(
            harness.run, [bapctools, "run", "-G", "-j2", "-B"], cwd=package
        )
    for build_once in jobs.values():
        build_once()
    seconds = harness.side_by_side(jobs, 3)
    seconds |= harness.side_by_side({"`runner verify`": partial(harness.run, verify)}, 1)

    peer = seconds.get("BAPCtools' `bt run`")
    harness.print_table(
        [f"{SLOW_CASES} cases, one solution too slow", "Time", "× `bt run`"],
        [
            [name, f"{taken:.2f} s", f"{taken / peer:.2f}×" if peer else "no `bt`"]
            for name, taken in seconds.items()
        ],
    )


def peak_mib(command: Command, status: int) -> float:
    """The peak of the process alone: `wait4` would count Python's and the compilers' too."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.002)
    if process.returncode != status:
        raise SystemExit(f"the runner exited with {process.returncode}, not {status}")
    return peak / 1024


def memory(runner: Path, folder: Path) -> None:
    cases = write_cases(folder / "cases", CLASS_CASES, "out")
    rows = []
    for size in CLASS_SIZES:
        # Every other student fails every case, with a long output.
        flood = 'for (int i = 0; i < 5000; i++) printf("%d\\n", i - n - 1);'
        texts = (program(flood) if number % 2 else printing("2 * n") for number in range(size))
        sources = [
            write(folder / f"class-{size}/{number}.c", f"/* {number} */\n{text}")
            for number, text in enumerate(texts)
        ]
        command: Command = [runner, "judge", cases, "-j2", "--csv", folder / "class.csv", *sources]
        rows.append([str(size), f"{peak_mib(command, status=1):.1f} MiB"])
    harness.print_table([f"Sources, on {CLASS_CASES} cases", "The runner's peak memory"], rows)


def main() -> None:
    benchmarks = {"speed": speed, "lazy": lazy, "memory": memory}
    names = sys.argv[1:] or list(benchmarks)
    if not set(names) <= set(benchmarks):
        raise SystemExit(__doc__)
    runner = harness.cargo_build("runner")["runner"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RUNNER_CACHE_DIR"] = f"{folder}/cache"
        for name in names:
            benchmarks[name](runner, Path(folder))


if __name__ == "__main__":
    main()
