from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from fightlog.engine.history import drafter
from fightlog.events.packs import installed

# So that a test of every rule, verb or event covers them, whichever test ran before.
installed.load_shipped()

# Speed belongs in the benchmarks, and a test run must not depend on luck.
settings.register_profile("tests", deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
settings.load_profile("tests")


@pytest.fixture(autouse=True)
def unset_seeds_are_the_same_on_every_run(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(drafter, "secrets", SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex()))
