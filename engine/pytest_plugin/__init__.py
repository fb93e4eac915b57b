"""The pytest plugin. pytest loads it in every run, so it imports the engine only to play a script."""

from collections.abc import Iterator
from pathlib import Path

import pytest

__all__: list[str] = []

_HELP = "Collect .fight scripts as tests, as `fightlog test` checks them."


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("fightlog").addoption("--fightlog", action="store_true", help=_HELP)
    parser.addini("fightlog", _HELP, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix == ".fight" and (
        parent.config.getoption("fightlog") or parent.config.getini("fightlog")
    ):
        return FightFile.from_parent(parent, path=file_path)
    return None


class FightFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield FightItem.from_parent(self, name=self.path.stem)


class FightItem(pytest.Item):
    def runtest(self) -> None:
        from fightlog.engine import FightlogError, check_fixture
        from fightlog.engine.formats.scripts.script import ScriptError
        from fightlog.projections.visibility.view import printable

        try:
            check_fixture(self.path)
        except FightlogError as error:
            lines = [f"{self.path}: {error}"]
            if isinstance(error, ScriptError):
                lines.append(f"  {error.line.strip()}")
            told = "\n".join(map(printable, "\n".join(lines).split("\n")))
            raise pytest.fail.Exception(told, pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
