"""How soon the page answers on a long log: `cd tests && python -m benchmarks.page`.

Each time is taken in the browser, from the event to the first frame that shows its result.
"""

import statistics
import tempfile
from pathlib import Path
from random import Random

from benchmarks import workload
from support.hosting import find_browser, hosted, launched

ENTRIES = 2_000
PAIRS = 6
TRIES = 60

TIMED = """async ([deed, value]) => {
    const table = document.getElementById("table");
    const slider = document.querySelector("#scrubber input");
    const usable = (kind) => document.querySelector(`${kind}[aria-disabled=false]`);
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const shown = new Promise((done) => {
        new MutationObserver(done).observe(table, { attributeFilter: ["data-showing"] });
    });
    await painted();
    const started = performance.now();
    if (deed === "click") {
        (usable(".control.primary") ?? usable(".controls .control") ?? usable(".control")).click();
    } else {
        slider.value = deed === "step" ? slider.valueAsNumber - 1 : value;
        slider.dispatchEvent(new Event("input"));
    }
    await shown;
    await painted();
    return performance.now() - started;
}"""


def main():
    places = Random(1).sample(range(100, ENTRIES), TRIES)
    deeds = {
        "click": "A click that declares, with the next controls",
        "jump": "A scrub to an entry at random",
        "step": "A step back",
    }
    print("| Measure | Median | 90th percentile |\n|---|---|---|")
    # Beside the checkout, since a temporary folder is often not on a real disk.
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder, launched(find_browser()) as browser:
        log = Path(folder, "long.fightlog")
        workload.played(ENTRIES, 2 * PAIRS).save_as(log)
        with hosted(log) as seats:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(seats.link())
            page.wait_for_selector("#table[data-showing]")
            for deed, title in deeds.items():
                times = [page.evaluate(TIMED, [deed, place]) for place in places]
                slow = statistics.quantiles(times, n=10)[-1]
                print(f"| {title} | {statistics.median(times):.0f} ms | {slow:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
