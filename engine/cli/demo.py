"""`demo`: a bundled duel, kept as a log to try the other commands on."""

import os
import tempfile
from importlib.resources import files
from itertools import count
from pathlib import Path

import click

from fightlog.engine.cli.console import Toned, say, say_table
from fightlog.engine.cli.scripts import say_played
from fightlog.engine.cli.serving import serve_log
from fightlog.engine.cli.status import say_status
from fightlog.engine.cli.story import say_ruling
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts.script import Script
from fightlog.events.errors import LogError

# The script marks the entry to explain with this name, and its captions start with this sign.
QUESTIONED = "slow-draw"
CAPTION = "## "


@click.command()
@click.option("--evening", is_flag=True, help="Play a whole evening instead, with eleven fighters.")
@click.option("--serve", is_flag=True, help="Then open it in a browser, to play on.")
def demo(evening: bool, serve: bool) -> None:
    """Play a short duel, with an undo and an explained ruling."""
    fight = Fight()
    script = Script(fight)
    example = files("fightlog.engine") / "examples" / ("evening.fight" if evening else "duel.fight")
    for line in example.read_text("utf-8").splitlines():
        if line.startswith(CAPTION):
            _say_caption(line.removeprefix(CAPTION))
        say_played(fight, script.feed(line))
    script.finish()
    if not evening:
        questioned = fight.entry(QUESTIONED)
        _say_caption(f"Why did that draw fail? Every roll keeps its working: why {questioned.number}")
        say_ruling(fight, questioned)
    _say_caption("Where things stand: show")
    say_status(fight)
    log = _keep(fight)
    if serve:
        say()
        serve_log(log)
        return
    _say_caption(f"The fight is in {log}{'' if evening else ', paused in the middle of a defense'}. Try:")
    name = f'"{log}"' if " " in str(log) else str(log)
    suggestions = [
        (f'fightlog do {name} "{fight.state.pending} dodge"', "answer the attack"),
        (f"fightlog play {name}", "play on at a prompt"),
        (f"fightlog serve {name}", "play on in a browser"),
        (f"fightlog replay {name} --all", "the story, with what was undone"),
        (f"fightlog why {name} {fight.last}", "the working of any entry"),
    ]
    if evening:
        suggestions[:2] = [
            (f"fightlog play {name}", "undo a few lines, and play on"),
            (f"fightlog audit {name}", "every correction and ruling"),
        ]
    say_table([(command, Toned(f"# {purpose}", "faint")) for command, purpose in suggestions], "    ")


def _say_caption(text: str) -> None:
    say()
    say(Toned(text, "strong"))


def _keep(fight: Fight) -> Path:
    """In this folder if it can be written to, under the first name that is free."""
    names = (Path("demo.fightlog" if n == 1 else f"demo-{n}.fightlog") for n in count(1))
    log = next(name for name in names if not os.path.lexists(name))
    try:
        fight.save_as(log)
    except LogError:
        log = Path(tempfile.mkdtemp(prefix="fightlog-"), "demo.fightlog")
        fight.save_as(log)
    return log
