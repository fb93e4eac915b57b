"""Where the tests find their files."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
TESTS = ROOT / "tests"
DOCS = ROOT / "docs"
FIXTURES = ROOT / "fixtures"
EXAMPLES = ROOT / "engine" / "examples"
SHEETS = TESTS / "sheets"
# Other people's sheets, which are not ours to ship. Tests that read them skip where there are none.
SAMPLES = Path(os.environ.get("FIGHTLOG_SHEETS") or ROOT.parent / "shared" / "sheets")
IMPORTS = SAMPLES.parent / "imports"
