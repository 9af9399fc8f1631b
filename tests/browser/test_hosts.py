"""The explorer in Notebook 7, Voilà and marimo: to the kernel and back, small and large."""

import pytest
from playwright.sync_api import expect
from support.servers import Notebook, jupyter, serve, write_notebook

SETUP = """
import gaugeviz as gv
explorer = gv.explore(gv.examples.gb1())
large = gv.explore(gv.Model.random(75, alphabet="protein", order=2))
expected = f"constant {large.model.predict('A' * 75):.2f}".replace("-", "−")
"""
IPYWIDGETS = """
import ipywidgets
echo = ipywidgets.Label()
ipywidgets.dlink((explorer, "region"), (echo, "value"), lambda r: f"Python has {r.pattern}")
ipywidgets.VBox([explorer, echo, large, ipywidgets.Label(f"expect {expected}")])
"""
MARIMO = f"""
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo
    {SETUP.replace(chr(10), chr(10) + "    ")}
    view = mo.ui.anywidget(explorer)
    mo.vstack([view, mo.ui.anywidget(large), mo.md(f"expect {{expected}}")])
    return

@app.cell
def _(explorer, mo, view):
    view.value
    mo.plain_text(f"Python has {{explorer.region.pattern}}")
    return
"""


def check(page):
    small, large = page.locator(".gaugeviz").first, page.locator(".gaugeviz").nth(1)
    expect(small).to_contain_text("constant −4.67", timeout=60_000)
    for widget, pattern in ((small, "..G."), (large, "A" * 75)):
        widget.get_by_role("textbox", name="Region pattern").fill(pattern)
        page.keyboard.press("Enter")
    expect(small).to_contain_text("R² 0.95")
    expect(page.get_by_text("Python has ..G.")).to_be_visible(timeout=20_000)
    expected = page.get_by_text("expect constant").inner_text().removeprefix("expect ")
    expect(large).to_contain_text(expected, timeout=20_000)
    assert small.get_by_role("img", name="Heat map").bounding_box()["height"] > 200


@pytest.fixture
def folder(tmp_path):
    write_notebook(tmp_path / "host.ipynb", SETUP + IPYWIDGETS)
    (tmp_path / "host.py").write_text(MARIMO)
    return tmp_path


def test_notebook_7(page, folder):
    with jupyter(folder, "notebook") as url:
        Notebook(page, f"{url}/notebooks/host.ipynb").command("notebook:run-all-cells")
        check(page)


def test_voila(page, folder):
    with serve(folder, "voila", "host.ipynb", "--no-browser", "--Voila.ip=127.0.0.1") as url:
        page.goto(url)
        check(page)


def test_marimo(page, folder):
    with serve(folder, "marimo", "run", "host.py", "--headless", "--host=127.0.0.1") as url:
        page.goto(url)
        check(page)
