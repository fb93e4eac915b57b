"""Prints the table in docs/speed.md: `cd tests && python -m benchmarks`."""

import platform
import tempfile
from pathlib import Path

from benchmarks import exports, growth, pictures, ratios


def main():
    print(f"Python {platform.python_version()}, {platform.machine()}\n")
    print("| Measure | Target | Measured |\n|---|---|---|")
    # Beside the checkout, since a temporary folder is often not on a real disk.
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        for measure in (*ratios.MEASURES, *growth.MEASURES, *exports.MEASURES, *pictures.MEASURES):
            for row in measure(Path(folder)):
                print("|", " | ".join(row), "|", flush=True)


main()
