"""Times the runner beside the least that each job can cost.

usage: runner.py [cases] [output] [workspace] [stress] [cold]     (default: all)
"""

import itertools
import json
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import harness
from harness import Command

CASES = 2_000
OUTPUT_BYTES = 100_000_000
PROBLEMS = 300
REPEATED_RUNS = 5
STRESS_RUNS = 1_000
LAST_RELEASE = "f665942"

Runners = dict[str, Path]
"""The release and the debug build."""


def compare(
    commands: dict[str, Command], cwd: Path, rounds: int = 9, status: int = 0
) -> dict[str, float]:
    """Times commands side by side. Each is to exit with `status`."""
    jobs: dict[str, Callable[[], object]] = {
        name: partial(harness.run, command, cwd=cwd, status=status)
        for name, command in commands.items()
    }
    return harness.side_by_side(jobs, rounds)


def row(job: str, yardstick: str, seconds: dict[str, float]) -> list[str]:
    base, release, debug = seconds["yardstick"], seconds["release"], seconds["debug"]
    times = [f"{yardstick}: {base * 1000:.0f} ms", f"{release * 1000:.0f} ms"]
    return [job, *times, f"{release / base:.2f}×", f"{debug / release:.2f}×"]


def tiny_cases(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number:04}.in").write_text("AAAAA RRRRR\n")
        totals = "Guanyades per l'Anna: 1\nGuanyades per en Bernat: 0\n"
        (folder / f"{number:04}.out").write_text(f"Anna\n{totals}")
    return folder


def cases(runners: Runners, folder: Path) -> list[list[str]]:
    solution = harness.cargo_build("poquer")["poquer"]
    few, many = tiny_cases(folder / "few", CASES), tiny_cases(folder / "many", 10 * CASES)

    def judge(build: str, cases: Path) -> Command:
        return [runners[build], "judge", cases, "-j2", "--", solution]

    floor: Command = [harness.build_baseline("spawn_floor", folder), solution, few, str(CASES), "2"]
    seconds = compare({"yardstick": floor} | {b: judge(b, few) for b in runners}, folder, 15)
    rows = [row(f"{CASES:,} tiny cases, 2 jobs", "`spawn_floor.c`", seconds)]

    scaling = {"yardstick": judge("release", few)} | {b: judge(b, many) for b in runners}
    rows.append(row(f"{10 * CASES:,} cases", f"{CASES:,}", compare(scaling, folder, 5)))

    if oj := shutil.which("oj"):
        peer: Command = [oj, "test", "-j2", "-t2", "-d", few, "-c", solution]
        seconds = compare({"oj": peer, "floor": floor}, folder, rounds=3)
        ratio = seconds["oj"] / seconds["floor"]
        print(f"online-judge-tools, {CASES:,} cases: {seconds['oj']:.1f} s, {ratio:.0f}× the floor")
    return rows


def output(runners: Runners, folder: Path) -> list[list[str]]:
    (folder / "big").mkdir()
    (folder / "big/1.in").write_text("")
    rows, peak = [], 0.0
    for shape, separator in [("many lines", b"\n"), ("one line", b" ")]:
        start = (b"1234567" + separator) * (OUTPUT_BYTES // 8 - 1)
        (folder / "big/1.out").write_bytes(start + b"1234567\n")
        for status, (outcome, end) in enumerate([("right", b"7\n"), ("wrong at the end", b"8\n")]):
            (folder / "printed").write_bytes(start + b"123456" + end)
            commands: dict[str, Command] = {
                "yardstick": ["sh", "-c", "cat printed | cmp - big/1.out"]
            }
            for build, runner in runners.items():
                commands[build] = [runner, "judge", "big", "--", "cat", "printed"]
            seconds = compare(commands, folder, status=status)
            rows.append(row(f"100 MB, {shape}, {outcome}", r"`cat \| cmp`", seconds))
            peak = max(peak, *(peak_mib(runners, commands[build], folder) for build in runners))
    print(f"Peak memory on 100 MB of output, either build: {peak:.1f} MiB")
    return rows


def peak_mib(runners: Runners, command: Command, folder: Path) -> float:
    """Measured by a second runner: a child of Python would inherit Python's own peak."""
    script = f"cd {shlex.quote(str(folder))} && {shlex.join(map(str, command))}"
    outer: Command = [runners["release"], "judge", "big", "--checker=true", "--json=-", "--"]
    done = subprocess.run(
        [*outer, "sh", "-c", script], cwd=folder, capture_output=True, check=False
    )
    return float(json.loads(done.stdout)["problems"][0]["cases"][0]["memory_kib"]) / 1024


def workspace(runners: Runners, folder: Path) -> list[list[str]]:
    (folder / "Cargo.toml").write_text('[workspace]\nresolver = "2"\nmembers = ["problems/*"]\n')
    for name in (f"p{number}" for number in range(PROBLEMS)):
        for path, text in [
            (f"problems/{name}/Cargo.toml", f'[package]\nname = "{name}"\nedition = "2021"\n'),
            (f"problems/{name}/src/main.rs", 'fn main() { println!("1") }'),
            (f"cases/{name}/1.in", ""),
            (f"cases/{name}/1.out", "1\n"),
        ]:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
    edits = itertools.count()

    def after_an_edit(command: Command) -> None:
        source = f'fn main() {{ println!("1") }} // {next(edits)}'
        (folder / "problems/p100/src/main.rs").write_text(source)
        harness.run(command, cwd=folder)

    commands: dict[str, Command] = {"yardstick": ["cargo", "build", "--release", "-p", "p100"]}
    commands |= {build: [runner, "p100"] for build, runner in runners.items()}
    jobs = {name: partial(after_an_edit, command) for name, command in commands.items()}
    seconds = harness.side_by_side(jobs, rounds=21)

    after_an_edit(commands["yardstick"])
    builds = count_builds(commands["release"], folder / "target/release/p100", folder)
    print(f"Builds in {REPEATED_RUNS} runs of a program that cargo has just built: {builds}")
    return [row(f"One problem of {PROBLEMS}, after an edit", "`cargo build`", seconds)]


def count_builds(command: Command, executable: Path, cwd: Path) -> int:
    """How many of several runs of `command` make `executable` anew."""
    builds = 0
    for _ in range(REPEATED_RUNS):
        before = executable.stat().st_mtime_ns
        harness.run(command, cwd=cwd)
        builds += executable.stat().st_mtime_ns != before
    return builds


def stress(runners: Runners, folder: Path) -> list[list[str]]:
    """The runner's time includes its calls of cargo; the loop's does not."""
    built = harness.cargo_build("poquer")
    loop = f"""cd '{folder}'; run=0
        while [ $run -lt {STRESS_RUNS} ]; do
            '{built["poquer-generator"]}' $((run + 1)) $((run / 10 + 1)) > input
            '{built["poquer-brute"]}' < input > answer
            '{built["poquer"]}' < input > output
            cmp answer output || exit 1
            run=$((run + 1))
        done"""
    commands: dict[str, Command] = {"yardstick": ["sh", "-c", loop]}
    for build, runner in runners.items():
        commands[build] = [runner, "stress", "poquer", f"--runs={STRESS_RUNS}"]
    seconds = compare(commands, harness.ROOT, rounds=5)
    return [row(f"Stress, {STRESS_RUNS:,} runs", "a shell loop", seconds)]


def cpu_seconds(command: Command, cwd: Path) -> float:
    """The CPU time of a command and of all that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    harness.run(command, cwd=cwd)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cold(_: Runners, folder: Path) -> list[list[str]]:
    """A newcomer's first run, less the downloads, and the next, beside the last release's."""
    old, new = folder / "old", folder / "new"
    for clone, revision in [(old, LAST_RELEASE), (new, "HEAD")]:
        harness.run(["git", "clone", harness.ROOT, clone])
        harness.run(["git", "checkout", revision], cwd=clone)
        harness.run(["cargo", "fetch"], cwd=clone)
    rows = []
    for run, rounds in [("first", 1), ("next", 9)]:
        samples: dict[Path, list[float]] = {old: [], new: []}
        for _round in range(rounds):
            for clone, times in samples.items():
                times.append(cpu_seconds(["cargo", "run", "-p", "runner"], clone))
        then, now = statistics.median(samples[old]), statistics.median(samples[new])
        cells = [f"{LAST_RELEASE}: {then:.2f} s", f"{now:.2f} s", f"{now / then:.2f}×"]
        rows.append([f"The {run} `cargo run -p runner`, CPU time", *cells, ""])
    return rows


def main() -> None:
    parts = {part.__name__: part for part in (cases, output, workspace, stress, cold)}
    if not set(sys.argv[1:]) <= parts.keys():
        raise SystemExit(__doc__)
    runners = {
        "release": harness.cargo_build("runner")["runner"],
        "debug": harness.cargo_build("runner", release=False)["runner"],
    }
    rows = []
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            rows += parts[name](runners, Path(folder))
    harness.print_table(["Job", "Yardstick", "Runner", "Ratio", "Debug ÷ release"], rows)


if __name__ == "__main__":
    main()
