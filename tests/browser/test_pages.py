"""Exported pages, with no kernel and no network."""

import io
import itertools
import json
import re
from urllib.parse import quote

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from support.brute import random_pairwise

import gaugeviz as gv
from gaugeviz.widgets.fields import PANELS


@pytest.fixture
def show(page, tmp_path):
    """Opens a widget as a file. A script error or any other request fails the test."""
    problems, numbers = [], itertools.count()
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on(
        "request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or problems.append(r.url)
    )

    def open_page(widget, fragment="", **options):
        path = tmp_path / f"{next(numbers)}.html"
        widget.to_html(path, **options)
        page.goto(path.as_uri() + fragment)
        return page.locator(".gaugeviz")

    yield open_page
    assert problems == []


@pytest.fixture
def explorer(gb1):
    return gv.explore(gb1, regions=gv.examples.gb1_regions())


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def enter(widget, name, text):
    widget.get_by_role("textbox", name=name).fill(text)
    widget.page.keyboard.press("Enter")


def shown(value):
    return f"{value:.2f}".replace("-", "−")


def drag(locator, start, by):
    box, mouse = locator.bounding_box(), locator.page.mouse
    x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + by[0], y + by[1], steps=4)
    mouse.up()


def test_a_page_is_small_live_and_shareable(show, page, explorer, tmp_path):
    widget = show(explorer)
    assert (tmp_path / "0.html").stat().st_size < 400_000
    enter(widget, "Region pattern", "..g.")
    expect(widget).to_contain_text("constant −2.77")
    page.reload()
    expect(widget).to_contain_text("constant −2.77")
    press(widget, "Undo")
    expect(widget).to_contain_text("constant −4.67")
    press(widget, "Redo")
    expect(widget).to_contain_text("R² 0.95")


@pytest.mark.parametrize("state", [{"order": "1); import os #"}, {"probe": "BBBB"}, {"regions": 3}])
def test_a_link_that_does_not_fit_is_ignored(show, page, explorer, state):
    expect(show(explorer, "#" + quote(json.dumps(state)))).to_contain_text("constant −4.67")
    expect(page.get_by_text("does not fit this page")).to_be_visible()


def test_names_stay_text(show, page, gb1):
    name = "</script><img src=x onerror=alert(1)>$data<!--"
    widget = show(
        gv.explore(gb1.labelled(name=name), regions=[gv.Region("..G.", name=name)]), title=name
    )
    expect(widget.get_by_role("button", name=name)).to_be_visible()
    assert (page.title(), page.locator("img").count()) == (name, 0)


def test_dragging_a_letter_and_the_mutation_rate(show, explorer, gb1):
    widget = show(explorer)
    drag(widget.get_by_role("button", name="G at position 41"), (0.5, 0.5), (0, -75))
    weights = dict.fromkeys(gb1.alphabets[2], 0.45 / 19) | {"G": 0.55}
    expect(widget).to_contain_text(f"constant {shown(gb1.mean({41: weights}))}")
    enter(widget, "Region pattern", "A...")  # The weights at 41 stay.
    expect(widget).to_contain_text(f"constant {shown(gb1.mean({39: 'A', 41: weights}))}")
    press(widget, "Undo")
    drag(widget.get_by_role("img", name="Probability logo"), (0.7, 0.4), (0, -300))
    expect(widget.get_by_role("textbox", name="Region pattern")).to_have_value("..G.")
    widget.get_by_role("slider", name="Mutation rate").fill("0.4")
    expect(widget).to_contain_text(f"constant {shown(gb1.mean(gv.Region.around('VDGV', 0.152)))}")
    press(widget, "wild type")
    expect(widget).to_contain_text("R² –")


def test_pinning_explains_a_change(show, explorer, gb1):
    widget = show(explorer)
    press(widget, "Pin gauge")
    press(widget, "region 1")
    press(widget.get_by_role("table", name="Sign flips"), "41C 54D")
    change = gb1.fix_gauge(gv.gauges.hierarchical("..G."))["**CD"] - gb1["**CD"]
    expect(widget).to_contain_text(f"for a change of +{change:.2f}")
    expect(widget.get_by_role("table", name="Terms behind")).to_contain_text(
        f"41G 54D+{-(1 - 1 / 20) * gb1['**GD']:.2f}"
    )


def test_grid_probe_and_terms(show, explorer, gb1):
    explorer.panels = PANELS
    widget = show(explorer)
    press(widget, "Gauge of region 1, judged in region 2")
    expect(widget).to_contain_text("R² −6.55")
    enter(widget, "Probe sequence", "wwlg")
    for gauge in ("maximum", "trivial"):
        widget.get_by_role("combobox", name="Gauge", exact=True).select_option(gauge)
        expect(widget).to_contain_text(f"In the {gauge} gauge")
        expect(widget).to_contain_text(f"prediction {shown(gb1.predict('WWLG'))}")
    press(widget, "Sort by value")
    terms = gb1.fix_gauge(gv.gauges.trivial()).to_series()
    top = terms[terms.abs().nlargest(30).index].max()
    expect(
        widget.get_by_role("table", name="Strongest terms").locator("tbody tr").first
    ).to_contain_text(f"{top:.3f}".replace("-", "−"))


def test_tooltips_selection_and_clicking_a_point(show, page, gb1):
    widget = show(gv.explore(gb1, regions=["VDGV"], gauge=gv.gauges.zero_sum()))
    cells = widget.get_by_role("img", name="Heat map")
    cells.click(position={"x": 22, "y": 10})
    expect(widget.get_by_role("tooltip")).to_have_text(f"A***39A: {gb1['A***']:.3f}")
    page.mouse.move(0, 0)
    expect(widget.locator(".gv-letters .gv-focus")).to_have_accessible_name("A at position 39")
    widget.get_by_role("combobox", name="Truncation order").select_option("2")
    points = widget.get_by_role("img", name="Truncated against full")
    box = points.bounding_box()
    points.click(position={"x": box["width"] / 2 + 18, "y": box["height"] / 2 - 14})
    expect(widget.get_by_role("textbox", name="Probe sequence")).to_have_value("VDGV")


def test_exports(show, page):
    model = gv.Model.random(2, alphabet="-=A", order=2, positions=["=1+1", -3])
    widget, fixed = show(gv.explore(model)), model.fix_gauge(gv.gauges.zero_sum())

    def export(item):
        press(widget, "Export ▾")
        with page.expect_download() as download:
            press(widget, item)
        return io.BytesIO(download.value.path().read_bytes())

    for item, count in (("Additive parameters (CSV)", 7), ("Pairwise parameters (CSV)", 9)):
        table = pd.read_csv(export(item))
        assert table.value.tolist() == pytest.approx([fixed[f.lstrip("'")] for f in table.feature])
        assert len(table) == count
        assert not table.astype(str).stack().str.match(r"=|-\D").any()
    image = Image.open(export("Pairwise (PNG)"))
    assert image.width > 1000
    assert image.entropy() > 1


def test_an_instructor_chooses_panels_and_locks_controls(show, explorer):
    link = "#" + quote(json.dumps({"order": 2, "panels": ["terms"]}))
    widget = show(
        explorer, link, panels=["gauge", "region", "truncation"], locked=["gauge", "order"]
    )
    expect(widget.get_by_role("region")).to_have_count(2)
    expect(widget.get_by_role("combobox", name="Gauge")).to_be_disabled()
    press(widget, "region 1")
    expect(widget).to_contain_text("R² 0.95")


@pytest.mark.parametrize(("width", "scheme"), [(600, "dark"), (1600, "light")])
def test_widths_themes_and_accessible_names(show, page, explorer, width, scheme):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=scheme)
    explorer.update(panels=PANELS, pinned=gv.gauges.zero_sum())
    widget = show(explorer)
    expect(widget).to_have_css(
        "background-color", "rgb(27, 30, 36)" if scheme == "dark" else "rgb(255, 255, 255)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for role in ("button", "textbox", "combobox", "slider", "img"):
        assert f"- {role}\n" not in widget.aria_snapshot().replace(":", "\n") + "\n"


def test_the_keyboard_edits_a_region(show, page, explorer):
    widget = show(explorer)
    widget.get_by_role("button", name="A at position 39").focus()
    for key in ["ArrowRight"] * 2 + ["ArrowDown"] * 8 + ["Enter"]:
        page.keyboard.press(key)
    expect(widget).to_contain_text("constant −2.77")
    page.keyboard.press("Control+z")
    expect(widget).to_contain_text("constant −4.67")


def test_dense_screens_get_dense_pixels(browser, explorer, tmp_path):
    explorer.to_html(tmp_path / "page.html")
    with browser.new_context(device_scale_factor=2) as context:
        (page := context.new_page()).goto((tmp_path / "page.html").as_uri())
        canvas = page.get_by_role("img", name="Heat map")
        expect(canvas).to_have_attribute("width", re.compile(r"\d"))
        assert canvas.evaluate("(c) => c.width / c.clientWidth") == 2


def test_zooming_a_long_model(show):
    widget = show(gv.explore(random_pairwise(120)))
    expect(widget.locator(".gv-letters button")).to_have_count(0)
    press(widget, "Zoom in")
    widget.get_by_role("slider", name="Positions on show").press("ArrowRight")
    expect(widget).to_contain_text("Positions 46 to 105")
    expect(widget.locator(".gv-letters button")).to_have_count(60 * 4)


def test_the_lecture_widgets(show):
    widget = show(gv.widgets.GaugeFreedom())
    predictions, geometry = widget.locator("canvas").nth(1), widget.locator("canvas").nth(2)
    press(widget, "zero-sum")
    expect(widget.locator("output")).to_have_text("−0.70")
    before = predictions.screenshot()
    press(widget, "maximum")
    expect(widget.locator("output")).to_have_text("−1.10")
    assert predictions.screenshot() == before
    before = geometry.screenshot()
    drag(geometry, (0.5, 0.5), (60, 20))
    assert geometry.screenshot() != before

    family = gv.widgets.GaugeFamily()
    widget, mean = show(family), gv.examples.binary().mean()
    press(widget, "hierarchical")
    expect(widget).to_contain_text(f"The constant is {shown(mean)}")
    drag(widget.locator("canvas").first, (0.2, 0.5), (0, -80))
    expect(widget).not_to_contain_text(f"The constant is {shown(mean)}")


def test_measurements_stay_out_of_a_page_unless_asked_for(show, tmp_path):
    sequences = gv.Region.around("ACGTACGTAC", 0.1).sample(300, "dna")
    model = gv.fit(sequences, random_pairwise(10).predict(sequences), order=2)
    explorer, truth = gv.explore(model), "Compare the truncated model with"
    widget = show(explorer)
    expect(widget.get_by_role("combobox", name=truth)).to_have_count(0)
    assert '"measured":null' in (tmp_path / "0.html").read_text(encoding="utf-8")
    widget = show(explorer, measurements=True)
    widget.get_by_role("combobox", name=truth).select_option("measured")
    widget.get_by_role("combobox", name="Truncation order").select_option("0")
    expect(widget).to_contain_text(f"RMSE {random_pairwise(10).predict(sequences).std():.2f}")
    press(widget, "uniform")
    expect(widget).to_contain_text("Extrapolation")


def test_which_directions_change_what(show):
    directions = gv.widgets.Directions()
    widget = show(directions)
    names = ["Parameters", "Predictions", "Likelihood", "Information"]
    for slider, count in (
        ("Gauge freedom", 1),
        ("Diffeomorphic mode", 3),
        ("Ordinary direction", 4),
    ):
        widget.get_by_role("slider", name=slider).fill("0.5")
        expect(widget.locator(".gv-changed")).to_contain_text(names[:count])
        expect(widget.locator(".gv-changed")).to_have_count(count)
    directions.update(freedom=0.5, mode=0.5, ordinary=0.5)
    predictions = directions.model.predict(directions.sequences)
    bits = gv.information.mutual_information(predictions, directions.measurements, bins=8)
    expect(widget).to_contain_text(f"{bits:.3f} bits")
