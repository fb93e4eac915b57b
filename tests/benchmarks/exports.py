"""What an export costs against verifying the same log."""

import time
from functools import partial

from fightlog.engine import Fight
from fightlog.engine.formats.export import export
from fightlog.engine.history.verify import verify

from benchmarks import workload
from benchmarks.timing import side_by_side

FORMATS = ("script", "fixture", "html")


def _export(path, format):
    """From the file, as `verify` is."""
    with Fight.open(path, read_only=True) as fight:
        export(fight, format)


def against_verify(folder):
    for fighters in (12, 60):
        path = folder / f"export-{fighters}.fightlog"
        workload.played(1_000, fighters).save_as(path)
        runs = (partial(_export, path, format) for format in FORMATS)
        base, *times = side_by_side(partial(verify, path), *runs, rounds=2, clock=time.process_time)
        figures = ", ".join(
            f"{name} {taken / base:.1f} ×" for name, taken in zip(FORMATS, times, strict=True)
        )
        yield f"Exporting 1,000 entries, {fighters} fighters on a map", "3 × `verify`", figures


def html_size(_folder):
    for entries, most in ((500, 0.25), (5_000, 2.2)):
        size = len(export(workload.played(entries, 12), "html").text.encode())
        yield f"The html file of {entries:,} entries", f"{most} MB", f"{size / 1e6:.2f} MB"


MEASURES = (against_verify, html_size)
