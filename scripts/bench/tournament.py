"""The referee's speed beside one that passes every throw through pipes, and its memory (Linux).

usage: tournament.py [OTHER_RPS]

OTHER_RPS, such as an older build, is timed on the same workloads in the same run.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Command, build_baseline, cargo_build, print_table, run, side_by_side

PIPE_GAMES = 200_000
MATCH_GAMES = 1_000_000
LONG_GAMES = 10_000_000
HOUSE_SIZE = 10
PIPES = "Pipe referee, one match, on one core"

# A learner of the kind that students write. STEP makes each function play differently.
FUNCTION = """
int NAME(int P) {
    static int count[4][4], last;
    int guess = rand() % 3 + 1;
    count[last][P] += STEP;
    last = P;
    for (int t = 1; t <= 3; t++)
        if (count[P][t] > count[P][guess] + 20) guess = t;
    return guess % 3 + 1;
}
"""


def write_class(folder: Path, students: int, functions_each: int) -> None:
    folder.mkdir()
    for student in range(students):
        login = f"student{student}x"
        functions = [
            FUNCTION.replace("NAME", f"{login}{n}").replace("STEP", str(1 + student + n))
            for n in range(functions_each)
        ]
        (folder / f"{login}.c").write_text("".join(functions))


def round_robin(players: int) -> int:
    return players * (players + 1) // 2


def require_full_play(report: Path, players: int) -> None:
    """A forfeited match is quick, so a figure counts only if there was none."""
    result = json.loads(report.read_text())
    if len(result["standings"]) != players or result["forfeits"]:
        raise SystemExit(f"{report}: not every game was played")


def peak_mib(command: Command) -> float:
    """The peak resident memory of the command's own process, read until it exits (Linux)."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while True:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1])
            try:
                process.wait(timeout=0.01)
            except subprocess.TimeoutExpired:
                continue
            return peak / 1024


def pinned(command: Command) -> Command:
    """Free to wake idle cores, the pipe referee's speed varies fourfold from run to run."""
    if sys.platform == "linux":
        return ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    return command


def tournament(rps: Path, folder: Path, players: int, *options: str) -> None:
    report = folder.with_suffix(".json")
    run([rps, "tournament", folder, "--json", report, *options])
    require_full_play(report, players)


def workloads(rps: Path, scratch: Path) -> dict[str, tuple[int, Callable[[], None]]]:
    """Each workload's games, and how to play them."""
    medium, large = 60 + HOUSE_SIZE, 200 + HOUSE_SIZE
    return {
        "`rps match`": (
            MATCH_GAMES,
            partial(run, [rps, "match", "random", "markov", f"--games={MATCH_GAMES}"]),
        ),
        "8 functions, 100,000 games a match": (
            round_robin(8) * 100_000,
            partial(tournament, rps, scratch / "small", 8, "--no-house", "--games=100000"),
        ),
        "60 functions in 30 files, and the house": (
            round_robin(medium) * 1000,
            partial(tournament, rps, scratch / "medium", medium),
        ),
        "200 students and the house, 1,000 games a match": (
            round_robin(large) * 1000,
            partial(tournament, rps, scratch / "large", large),
        ),
    }


def main() -> None:
    rps = cargo_build("rps")["rps"]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for size, students, functions_each in [
            ("small", 8, 1),
            ("medium", 30, 2),
            ("large", 200, 1),
        ]:
            write_class(scratch / size, students, functions_each)
        pipes = pinned([build_baseline("pipe_referee", scratch), str(PIPE_GAMES)])
        rows: dict[str, tuple[int, Callable[[], None]]] = {PIPES: (PIPE_GAMES, partial(run, pipes))}
        rows |= workloads(rps, scratch)
        for other in sys.argv[1:]:
            rows |= {
                f"{label} ({other})": job for label, job in workloads(Path(other), scratch).items()
            }
        long = {label: job for label, (games, job) in rows.items() if games > LONG_GAMES}
        short = {label: job for label, (_, job) in rows.items() if label not in long}
        seconds = side_by_side(short, rounds=3) | side_by_side(long, rounds=1)

    rates = {label: games / seconds[label] for label, (games, _) in rows.items()}
    print(f"{os.cpu_count()} cores; wall time, compiling included; median of 3, the longest once\n")
    print_table(
        ["Workload", "Games", "Seconds", "Games a second", "× pipes"],
        [
            [label, f"{games:,}", f"{seconds[label]:.2f}"]
            + [f"{rates[label]:,.0f}", f"{rates[label] / rates[PIPES]:.1f}"]
            for label, (games, _) in rows.items()
        ],
    )
    match: Command = [rps, "match", "random", "markov", "--games"]
    print_table(
        ["Games in the match", "Referee's peak memory (MiB)"],
        [[f"{n:,}", f"{peak_mib([*match, str(n)]):.1f}"] for n in (30_000, 3_000_000)],
    )


if __name__ == "__main__":
    main()
