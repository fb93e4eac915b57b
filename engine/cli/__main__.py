"""`python -m fightlog.engine.cli`, for when the `fightlog` script is not on the path."""

from fightlog.engine.cli import main

if __name__ == "__main__":
    main(prog_name="fightlog")
