#!/usr/bin/env python3
"""Measures the champion rock-paper-scissors player, and prints the tables of its README.

roshambo   against the 43 bots of the International RoShamBo Programming Competition
           (needs `pip install open_spiel`)
ensembles  against history-matching ensembles in two layers, half of them held out from tuning
class      against the opponents of champion_class.c, those who know its source, and itself
marathon   time per throw and memory through a match of a million games
"""

import argparse
import ctypes
import importlib
import math
import re
import statistics
import subprocess
import tempfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import ROOT, compile_c, print_table

GAMES = 1000
CHAMPION = ROOT / "problems/rps/players/champion.c"
CHEATS = ROOT / "problems/rps/tests/champion/cheats.c"
CLASS = ROOT / "scripts/bench/champion_class.c"
ENSEMBLES = ROOT / "problems/rps/tests/champion/ensembles.c"
MARATHON = ROOT / "scripts/bench/champion_marathon.c"
FIELD = {"Tuned on": range(0, 40, 2), "Held out": range(1, 40, 2)}
"""The numbers of the ensembles. Never tune on an odd one, or its figures mean nothing."""
PARTS = ["roshambo", "ensembles", "class", "marathon"]

Player = Callable[[int], int]
"""A tournament entry: from the rival's last throw, or 0, to a throw from 1 to 3."""

Games = list[tuple[int, int]]
"""Both throws of each game in a match."""


@dataclass(frozen=True)
class Score:
    """The first seat's means over several matches."""

    net: float
    error: float
    points: float

    def __str__(self) -> str:
        return f"{self.net:.1f} ± {self.error:.1f}"


def compile_player(output: Path, *arguments: str | Path) -> Path:
    """Compiles with the optimisation that `rps` gives to players."""
    return compile_c(output, "-ffp-contract=off", *arguments, "-lm")


def load(source: Path, folder: Path) -> ctypes.CDLL:
    library = compile_player(folder / f"{source.stem}.so", "-shared", "-fPIC", source)
    return ctypes.CDLL(str(library))


def score(play: Callable[[], Games], rival: str, matches: int, seed: int) -> Score:
    """Plays matches from seeds that depend on the rival alone, so that all players get the same."""
    libc = ctypes.CDLL(None)
    nets, points = [], []
    for number in range(matches):
        start = ctypes.c_uint(zlib.crc32(f"{seed} {rival} {number}".encode()))
        libc.srand(start)
        libc.srandom(start)
        games = play()
        wins = sum((mine - theirs) % 3 == 1 for mine, theirs in games)
        draws = sum(mine == theirs for mine, theirs in games)
        nets.append(2 * wins + draws - GAMES)
        points.append((3 * wins + draws) / GAMES)
    error = statistics.stdev(nets) / math.sqrt(matches)
    return Score(statistics.fmean(nets), error, statistics.fmean(points))


def pooled(scores: Sequence[Score]) -> Score:
    """The mean over a fixed set of rivals, in which only the noise against each one counts."""
    return Score(
        statistics.fmean(s.net for s in scores),
        math.hypot(*(s.error for s in scores)) / len(scores),
        statistics.fmean(s.points for s in scores),
    )


def worst(scores: Mapping[str, Score]) -> str:
    name = min(scores, key=lambda name: scores[name].net)
    return f"{scores[name]} ({name})"


def play_entries(first: Player, second: Player) -> Games:
    games, mine, theirs = [], 0, 0
    for _ in range(GAMES):
        mine, theirs = first(theirs), second(mine)
        games.append((mine, theirs))
    return games


def play_bot(player: Player | str, rival: str) -> Games:
    """A match of an entry, or of a bot given by name, against a bot. OpenSpiel throws 0 to 2."""
    spiel = importlib.import_module("pyspiel")
    game = spiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={GAMES})")
    state = game.new_initial_state()
    # New bots for each match, since restart() does not clear what they have learnt.
    seat = spiel.make_roshambo_bot(0, player, GAMES) if isinstance(player, str) else player
    rival_bot = spiel.make_roshambo_bot(1, rival, GAMES)
    games, theirs = [], -1
    for _ in range(GAMES):
        mine = seat(theirs + 1) - 1 if callable(seat) else seat.step(state)
        theirs = rival_bot.step(state)
        state.apply_actions([mine, theirs])
        games.append((mine, theirs))
    return games


def roshambo(player: Player | str, name: str, matches: int, seed: int) -> None:
    try:
        bots = sorted(importlib.import_module("pyspiel").roshambo_bot_names())
    except ModuleNotFoundError:
        raise SystemExit("the RoShamBo bots need `pip install open_spiel`") from None
    if isinstance(player, str) and player not in bots:
        raise SystemExit(f"no bot is named {player!r}; choose from {', '.join(bots)}")
    scores = {bot: score(partial(play_bot, player, bot), bot, matches, seed) for bot in bots}
    total = pooled(list(scores.values()))
    duels = [str(scores[bot]) for bot in ("iocainebot", "greenberg")]
    row = [name, str(total), f"{total.points:.3f}", *duels, worst(scores)]
    header = ["Player", "Net wins", "Points a game", "Against Iocaine", "Against Greenberg"]
    print_table([*header, "Worst"], [row])


def ensembles(champion: Player, folder: Path, matches: int, seed: int) -> None:
    library = load(ENSEMBLES, folder)
    play = partial(play_entries, champion, library["ensemble"])
    rows = []
    for title, numbers in FIELD.items():
        scores = {}
        for number in numbers:
            library.ensemble_choose(number)
            scores[f"no. {number}"] = score(play, f"ensemble {number}", matches, seed)
        median = statistics.median(s.net for s in scores.values())
        total = pooled(list(scores.values()))
        rows.append([title, str(len(scores)), str(total), f"{median:.1f}", worst(scores)])
    print_table(["Ensembles", "Count", "Net wins", "Median", "Worst"], rows)


def classroom(champion: Player, folder: Path, matches: int, seed: int) -> None:
    library, cheats = load(CLASS, folder), load(CHEATS, folder)
    groups: dict[str, dict[str, Player]] = {}
    for title, entries in re.findall(r"/\* (.*)\. \*/\n((?:PLAYER.*\n)+)", CLASS.read_text()):
        groups[title] = {name: library[name] for name in re.findall(r"PLAYER\((\w+)", entries)}
    groups["Readers of its source"] = {
        name: cheats[name] for name in ("mind_reader", "early_traitor", "late_traitor")
    }
    groups["Itself, own statics"] = {"twin": cheats["twin"]}
    groups["Itself, shared statics"] = {"champion": champion}

    rows = []
    for title, rivals in groups.items():
        scores = {
            name: score(partial(play_entries, champion, rival), name, matches, seed)
            for name, rival in rivals.items()
        }
        total = pooled(list(scores.values()))
        lowest = worst(scores) if len(rivals) > 1 else ""
        rows.append([title, str(len(rivals)), str(total), f"{total.points:.3f}", lowest])
    print_table(["Opponents", "Count", "Net wins", "Points a game", "Worst"], rows)


def marathon(folder: Path) -> None:
    program = compile_player(folder / "marathon", MARATHON, CHAMPION)
    rows = []
    for rival in ("random", "rock", "cycle"):
        output = subprocess.run([program, rival], check=True, stdout=subprocess.PIPE, text=True)
        figures = [float(word) for word in output.stdout.split()]
        micros, kib = figures[::2], figures[1::2]
        times = [f"{value:.1f}" for value in (micros[0], micros[-1], max(micros))]
        rows.append([rival, *times, f"{kib[0]:,.0f}", f"{kib[-1]:,.0f}"])
    header = ["Opponent", "µs a throw, first tenth", "Last tenth", "Slowest tenth"]
    print_table([*header, "Resident KiB, first tenth", "Last tenth"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    table = parser.add_mutually_exclusive_group()
    table.add_argument("--only", choices=PARTS, help="print this table alone")
    table.add_argument("--bot", help="print the roshambo table for this bot, such as greenberg")
    parser.add_argument("--matches", type=int, default=100, help="per opponent (default: 100)")
    parser.add_argument("--seed", type=int, default=2027, help="(default: 2027)")
    options = parser.parse_args()
    if options.matches < 2:
        parser.error("--matches must be at least 2, to estimate the noise")

    parts = ["roshambo"] if options.bot else [options.only] if options.only else PARTS
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        champion = load(CHAMPION, folder)["champion"]
        if "roshambo" in parts:
            roshambo(
                options.bot or champion, options.bot or "champion", options.matches, options.seed
            )
        if "ensembles" in parts:
            ensembles(champion, folder, options.matches, options.seed)
        if "class" in parts:
            classroom(champion, folder, options.matches, options.seed)
        if "marathon" in parts:
            marathon(folder)


if __name__ == "__main__":
    main()
