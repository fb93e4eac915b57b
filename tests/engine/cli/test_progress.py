import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from benchmarks import workload

pty = pytest.importorskip("pty")

ERASED = "\x1b[?25h\r\n\x1b[A\x1b[K"


def command(patience, *arguments):
    program = f"from fightlog.engine import cli; cli.progress.PATIENCE_SECONDS = {patience}; cli.main()"
    return [sys.executable, "-c", program, *map(str, arguments)]


def on_a_terminal(patience, *arguments):
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(command(patience, *arguments), stdout=terminal, stderr=terminal, env=env):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode()


@pytest.fixture
def log(tmp_path):
    workload.played(50, 2).save_as(tmp_path / "long.fightlog")
    return tmp_path / "long.fightlog"


def test_long_work_shows_a_bar_and_erases_it_before_the_result(log):
    reading, *_, deciding, result = on_a_terminal(0, "verify", log).split(ERASED)
    assert re.search(r"Reading the log +\[#+-+\] +50%", reading)
    assert re.search(r"Deciding each entry again +\[#+-+\] +50%", deciding)
    assert "50 entries" in result


def test_an_error_in_the_middle_gets_a_clean_line(log):
    log.write_bytes(log.read_bytes().replace(b"begin", b"began"))
    bar, error = on_a_terminal(0, "show", log).split(ERASED)
    assert "Reading the log" in bar and "damaged" in error


def test_short_work_shows_none(log):
    assert "\x1b" not in on_a_terminal(3600, "verify", log)


def test_a_pipe_gets_none(log):
    assert subprocess.run(command(0, "verify", log), capture_output=True, check=True).stderr == b""


def test_a_ruling_an_audit_and_an_impact_show_a_bar(log):
    rules = log.with_name("rules.fight")
    rules.write_text("set cinematic off")
    for doing, *arguments in (
        ("Auditing each entry", "audit", log),
        ("Deciding each entry again", "impact", rules, log),
        ("Deciding what followed", "do", log, "overrule 5 modifier=0 reason=slope"),
    ):
        assert re.search(rf"{doing} +\[#+-+\] +[45]\d%", on_a_terminal(0, *arguments))
