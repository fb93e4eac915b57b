"""Prints the table in docs/speed.md: `cd tests && python -m benchmarks [ROWS...]`."""

import platform
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks import exports, growth, ratios, release

MEASURES = (*ratios.MEASURES, *release.MEASURES, *exports.MEASURES)


def show(rows):
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


def main(wanted):
    """`wanted` has the names of measures, such as `options` or `growth`. None means all."""
    names = [*(measure.__name__ for measure in MEASURES), "growth"]
    if set(wanted) - set(names):
        sys.exit(f"Choose from: {', '.join(names)}.")
    wanted = wanted or names
    print(f"Python {platform.python_version()}, {platform.machine()}\n")
    print("| Measure | Target | Measured |\n|---|---|---|")
    # Beside the checkout, since a temporary folder is often not on a real disk.
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as name, ProcessPoolExecutor(1) as second_core:
        folder = Path(name)
        long_play = second_core.submit(growth.playing, folder) if "growth" in wanted else None
        for measure in MEASURES:
            if measure.__name__ in wanted:
                show(measure(folder))
        if long_play:
            show(long_play.result())
            show(growth.opening(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
