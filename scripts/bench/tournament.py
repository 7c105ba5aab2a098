"""The referee's speed beside one that passes every throw through pipes, and its memory."""

import json
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from harness import Command, build_baseline, cargo_build, print_table, run, side_by_side

PIPE_GAMES = 200_000
MATCH_GAMES = 1_000_000
HOUSE_SIZE = 10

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


def write_class(folder: Path, students: int, functions_each: int) -> Path:
    folder.mkdir()
    for student in range(students):
        login = f"student{student}x"
        functions = [
            FUNCTION.replace("NAME", f"{login}{n}").replace("STEP", str(1 + student + n))
            for n in range(functions_each)
        ]
        (folder / f"{login}.c").write_text("".join(functions))
    return folder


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


def main() -> None:
    rps = cargo_build("rps")["rps"]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        small, large = write_class(scratch / "a", 8, 1), write_class(scratch / "b", 30, 2)
        reports = scratch / "a.json", scratch / "b.json"
        workloads: dict[str, tuple[int, Command]] = {
            "Pipe referee, one match": (
                PIPE_GAMES,
                [build_baseline("pipe_referee", scratch), str(PIPE_GAMES)],
            ),
            "`rps match`": (
                MATCH_GAMES,
                [rps, "match", "random", "markov", f"--games={MATCH_GAMES}"],
            ),
            "8 functions, 100,000 games a match": (
                round_robin(8) * 100_000,
                [rps, "tournament", small, "--no-house", "--games=100000", "--json", reports[0]],
            ),
            "60 functions in 30 files, and the house": (
                round_robin(60 + HOUSE_SIZE) * 1000,
                [rps, "tournament", large, "--json", reports[1]],
            ),
        }
        jobs = {label: partial(run, command) for label, (_, command) in workloads.items()}
        seconds = side_by_side(jobs, rounds=3)
        require_full_play(reports[0], 8)
        require_full_play(reports[1], 60 + HOUSE_SIZE)

    rates = {label: games / seconds[label] for label, (games, _) in workloads.items()}
    pipes = rates["Pipe referee, one match"]
    print(f"{os.cpu_count()} cores; wall time, compiling included; median of 3\n")
    print_table(
        ["Workload", "Games", "Seconds", "Games a second", "× pipes"],
        [
            [label, f"{games:,}", f"{seconds[label]:.2f}"]
            + [f"{rates[label]:,.0f}", f"{rates[label] / pipes:.1f}"]
            for label, (games, _) in workloads.items()
        ],
    )
    match: Command = [rps, "match", "random", "markov", "--games"]
    print_table(
        ["Games in the match", "Referee's peak memory (MiB)"],
        [[f"{n:,}", f"{peak_mib([*match, str(n)]):.1f}"] for n in (30_000, 3_000_000)],
    )


if __name__ == "__main__":
    main()
