"""A declaration here against one at the release, each version in a process of its own."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from fightlog.engine import Fight

from benchmarks import workload

RELEASE = "97d3dd4"
ROOT = Path(__file__).parents[2]
IN_MEMORY, DURABLE = 1_000, 300


def _each(fight, lines):
    started = time.perf_counter()
    for line in lines:
        fight.declare(line)
    return (time.perf_counter() - started) / len(lines)


def _serve(folder):
    """Plays the fight once for each line of input, and prints the seconds that a declaration took."""
    lines = workload.lines_of_play(IN_MEMORY)
    for turn, _ in enumerate(sys.stdin):
        path = Path(folder, f"{os.getpid()}-{turn}.fightlog")
        workload.set_up(12).save_as(path)
        with Fight.open(path) as fight:
            print(_each(workload.set_up(12), lines), _each(fight, lines[:DURABLE]), flush=True)


def _player(tree, folder):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (tree / ".ci/typing", ROOT / "tests")))}
    command = [sys.executable, "-m", __name__, folder]
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _round(player):
    print(file=player.stdin, flush=True)
    return [float(word) for word in player.stdout.readline().split()]


def against_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    (tree := folder / "release").mkdir()
    subprocess.run(["tar", "x"], input=archive, cwd=tree, check=True)
    with _player(ROOT, folder) as new, _player(tree, folder) as old:
        rounds = [(*_round(new), *_round(old)) for _ in range(5)]
    times = [1000 * statistics.median(each) for each in zip(*rounds, strict=True)]
    for name, now, then in zip(("in memory", "on disk"), times[:2], times[2:], strict=True):
        figures = f"{now / then:.2f} × ({now:.2f} ms against {then:.2f})"
        yield f"A declaration {name}", "1 × the release's time", figures


MEASURES = (against_release,)

if __name__ == "__main__":
    _serve(sys.argv[1])
