"""Packs as pip would leave them, and the example in the manual."""

import re

from support.paths import ROOT


def example(language):
    manual = (ROOT / "docs" / "packs.md").read_text("utf-8")
    return re.search(rf"^```{language}\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)[1]


def renamed(name):
    """The example as another pack, whose verb is also its name."""
    return example("python").replace("taunts", "taunt").replace("taunt", name).replace("jeer", f"{name}-roll")


def install(site, name, source, module=None):
    module = module or f"pack_{name}"
    (site / f"{module}.py").write_text(source, "utf-8")
    about = site / f"{module}-1.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(f"Name: {module}\nVersion: 1\n", "utf-8")
    (about / "entry_points.txt").write_text(f"[fightlog.packs]\n{name} = {module}\n", "utf-8")
