"""The main job, in real JupyterLab."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.servers import Notebook, jupyter

QUICKSTART = Path(__file__).parents[2] / "gallery" / "quickstart.ipynb"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyter(folder) as url:
        yield folder, url


def test_the_quick_start(page, lab):
    shutil.copy(QUICKSTART, lab[0])
    notebook = Notebook(page, f"{lab[1]}/lab/tree/quickstart.ipynb")
    notebook.command("notebook:run-all-cells")
    widget = page.locator(".gaugeviz").first
    expect(widget).to_contain_text("constant −4.67", timeout=30_000)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

    pattern = widget.get_by_role("textbox", name="Region pattern")
    pattern.fill("..G.")
    pattern.press("Enter")
    expect(widget).to_contain_text("constant −2.77")
    expect(widget).to_contain_text("R² 0.95")

    pattern.fill("..B.")
    pattern.press("Enter")
    expect(widget.get_by_text("Position 41 has no character 'B'")).to_be_visible()
    expect(widget).to_contain_text("constant −2.77")

    widget.get_by_role("button", name="A at position 54").click()
    expect(pattern).to_have_value("..GA")
    notebook.expect("explorer.region == gv.Region('..GA')", "True")
    constant = notebook.run("print(f'{explorer.fixed_model.constant:.2f}')")
    expect(widget).to_contain_text("constant " + constant.replace("-", "−"))

    widget.get_by_role("button", name="Save this region").click()
    widget.get_by_role("button", name="Rename region").click()
    widget.get_by_role("textbox", name="Region name").fill("<i>mine</i>")
    page.keyboard.press("Enter")
    expect(widget.get_by_role("button", name="<i>mine</i>", pressed=True)).to_be_visible()
    notebook.expect("explorer.regions[-1]", "Region('..GA', name='<i>mine</i>')")

    notebook.run("explorer.gauge = gv.gauges.wild_type('VDGV'); explorer.order = 2")
    expect(widget).to_contain_text("constant −0.15")
    expect(widget).to_contain_text("R² 1.00")

    widget.get_by_role("button", name="uniform").click()
    widget.get_by_role("slider", name="η").fill("0.5")
    expect(widget).to_contain_text("constant −0.29")  # The mean, times η⁴.
    notebook.expect("explorer.gauge == gv.gauges.parametric(lam=1, region='....')", "True")
    widget.get_by_role("combobox", name="Gauge").select_option("maximum")
    notebook.expect("explorer.gauge", "gauges.maximum()")

    widget.get_by_role("button", name="region 2").click()
    widget.get_by_role("combobox", name="Gauge").select_option("hierarchical")
    widget.get_by_role("button", name="W at position 39").press("+")
    widget.get_by_role("button", name="Copy code").click()
    notebook.expect("explorer.region.pattern", "None")
    notebook.run(widget.locator(".gv-menu code").inner_text())
    notebook.expect("abs(fixed.theta - explorer.fixed_model.theta).max() < 1e-9", "True")
