"""From input to painted frame, in JupyterLab in Chromium, beside redrawing ``plot.summary``."""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from matplotlib import pyplot as plt
from playwright.sync_api import Page, sync_playwright

import gaugeviz as gv

from .measure import duration, heading, row, seconds

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.servers import Notebook, jupyter, write_notebook

CASES = [
    ("GB1", "gv.examples.gb1()", 300, "60 frames a second"),
    ("Pairwise protein L = 55", "gv.Model.random(55, alphabet='protein', order=2)", 100, "50 ms"),
    ("Pairwise protein L = 300", "gv.Model.random(300, alphabet='protein', order=2)", 40, "500 ms"),
]

# Each move of a held letter gives a new region. A move is timed until the frame that shows its
# result has been painted, which is when a message posted from that frame arrives.
DRAG = """async (letter, { x, y, count }) => {
  const root = letter.closest(".gaugeviz"), latencies = [];
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(0);
  }));
  for (let step = 0; step < count; step++) {
    const start = performance.now();
    const clientY = y - 5 - 120 * step / count;
    letter.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY }));
    do await painted(); while (root.ariaBusy === "true");
    latencies.push(performance.now() - start);
  }
  return latencies;
}"""


def drag_times(page: Page, url: str, count: int) -> np.ndarray:
    notebook = Notebook(page, url)
    notebook.command("notebook:run-all-cells")
    letter = page.locator(".gv-letters button").nth(30)
    letter.hover(timeout=60_000)
    box = letter.bounding_box()
    page.mouse.down()
    times = letter.evaluate(
        DRAG, {"x": box["x"], "y": box["y"] + box["height"] / 2, "count": count}
    )
    page.mouse.up()
    return np.array(times) / 1000


def redraw(model: gv.Model) -> None:
    figure = gv.plot.summary(model.fix_gauge(gv.gauges.hierarchical({})))
    figure.canvas.draw()
    plt.close(figure)


def main() -> None:
    plt.switch_backend("agg")
    heading(
        "Model", "Median", "95th percentile", "Frames a second", "`plot.summary`", "Ratio", "Target"
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter(Path(folder)) as url,
        sync_playwright() as p,
    ):
        browser = p.chromium.launch(executable_path=shutil.which("chromium"))
        for number, (name, code, count, target) in enumerate(CASES):
            model = eval(code)
            window = (1, 55) if len(model.positions) > 55 else None
            cell = f"import gaugeviz as gv\ne = gv.explore({code})\ne.window = {window}\ne"
            write_notebook(Path(folder) / f"{number}.ipynb", cell)
            with browser.new_page(viewport={"width": 1400, "height": 1700}) as page:
                times = drag_times(page, f"{url}/lab/tree/{number}.ipynb", count)
            median, slow = np.quantile(times, [0.5, 0.95])
            peer = seconds(lambda model=model: redraw(model))
            rate = f"{1 / times.mean():.1f}"
            row(
                name,
                duration(median),
                duration(slow),
                rate,
                duration(peer),
                f"{peer / median:.0f}×",
                target,
            )
