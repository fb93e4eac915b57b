from contextlib import ExitStack

import pytest

from support.hosting import hosted


@pytest.fixture
def log(tmp_path):
    return tmp_path / "fight.fightlog"


@pytest.fixture
def host(log):
    """Starts a server on a log of these lines, and gives its seats."""
    with ExitStack() as stack:
        yield lambda *lines: stack.enter_context(hosted(log, lines))
