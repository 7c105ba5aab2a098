"""What every benchmark shares: builds, side-by-side timing and Markdown tables."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Command = Sequence[str | Path]


def cargo_build(package: str, *, release: bool = True) -> dict[str, Path]:
    """Builds a package and returns its executables by target name."""
    command = ["cargo", "build", "--quiet", "--message-format=json", "--package", package]
    command += ["--bins", "--examples"] + (["--release"] if release else [])
    output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    messages = [json.loads(line) for line in output.splitlines()]
    return {m["target"]["name"]: Path(m["executable"]) for m in messages if m.get("executable")}


def compile_c(output: Path, *arguments: str | Path) -> Path:
    """Compiles with the system's C compiler, at -O2."""
    subprocess.run([os.environ.get("CC", "cc"), "-O2", *arguments, "-o", output], check=True)
    return output


def build_baseline(name: str, folder: Path) -> Path:
    """Compiles scripts/baselines/NAME.c into `folder`."""
    return compile_c(folder / f"{name}-baseline", ROOT / "scripts" / "baselines" / f"{name}.c")


def run(
    command: Command,
    *,
    stdin: Path | None = None,
    stdout: Path | None = None,
    cwd: Path | None = None,
    status: int = 0,
) -> None:
    """Runs a command, and stops the benchmark unless it exits with `status`."""
    with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as sink:
        done = subprocess.run(
            command, stdin=source, stdout=sink, stderr=subprocess.PIPE, cwd=cwd, check=False
        )
    if done.returncode != status:
        reason = done.stderr.decode(errors="replace")
        raise SystemExit(f"{command} exited with {done.returncode}, not {status}\n{reason}")


def side_by_side(jobs: Mapping[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Median wall seconds of each job. Jobs take turns, so that noise falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(samples) for name, samples in times.items()}


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints a table as the docs show it."""
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
