"""Arguments and options that several commands share."""

from pathlib import Path

import click

# Whoever opens the file says what is wrong with it, so click checks nothing.
FILE = click.Path(path_type=Path, readable=False)

# Where the context keeps the log's path, so that a failure can be traced to it.
LOG = "fightlog.log"

log_argument = click.argument("log", type=FILE, callback=lambda ctx, _, path: ctx.meta.setdefault(LOG, path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program to read.")
