"""The main job, in real JupyterLab."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.servers import Notebook, jupyter, write_notebook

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
    widget.get_by_role("slider", name="η").fill("0.505")
    page.keyboard.press("ArrowLeft")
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


def open_notebook(page, lab, name, code):
    write_notebook(lab[0] / name, f"import gaugeviz as gv, ipywidgets as w\n{code}")
    notebook = Notebook(page, f"{lab[1]}/lab/tree/{name}")
    notebook.command("notebook:run-all-cells")
    expect(page.locator(".gaugeviz").first).to_be_visible(timeout=60_000)
    return notebook


def test_linked_parts_two_views_themes_and_closing(page, lab):
    code = """
model = gv.examples.gb1()
editor, view = gv.widgets.RegionEditor(model), gv.widgets.ParameterView(model)
link = w.link((editor, "region"), (view, "region"))
w.VBox([editor, w.HBox([view, view]), gv.explore(model)])
"""
    notebook = open_notebook(page, lab, "parts.ipynb", code)
    widgets = page.locator(".gaugeviz")
    widgets.first.get_by_role("button", name="G at position 41").click()
    for index, constant in ((1, "−2.77"), (2, "−2.77"), (3, "−4.67")):
        expect(widgets.nth(index)).to_contain_text(f"constant {constant}")
    assert widgets.nth(1).bounding_box()["width"] > 400
    notebook.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    expect(widgets.first).to_have_css("background-color", "rgb(27, 30, 36)")
    notebook.run("view.close()")
    expect(widgets).to_have_count(2)


def test_a_large_model_is_computed_by_the_kernel(page, lab):
    code = "model = gv.Model.random(300, alphabet='protein', order=2)\n"
    code += "(explorer := gv.explore(model))"
    notebook = open_notebook(page, lab, "large.ipynb", code)
    widget = page.locator(".gaugeviz")
    notebook.expect(
        "sum(map(len, explorer._data['buffers'])) + len(str(explorer._data['content'])) < 5e6",
        "True",
    )
    widget.get_by_role("img", name="Pair strengths").click(position={"x": 200, "y": 250})
    notebook.expect("explorer.pair is None", "False")
    expect(widget.get_by_role("combobox", name="First position")).to_have_value(
        notebook.run("print(explorer.pair[0])")
    )
    widget.get_by_role("combobox", name="Gauge").select_option("wild-type")
    constant = notebook.run("print(f\"{model.predict('A' * 300):.2f}\")").replace("-", "−")
    expect(widget).to_contain_text(f"constant {constant}", timeout=20_000)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    widget.get_by_role("combobox", name="Gauge").select_option("zero-sum")
    expect(widget).to_have_attribute("aria-busy", "true")
    expect(widget).to_contain_text("has gone", timeout=20_000)
