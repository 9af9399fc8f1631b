import base64
import gc
import io
import weakref

import ipywidgets
import pytest
from PIL import Image

import gaugeviz as gv
from gaugeviz import widgets


def test_a_png_stands_in_where_nothing_runs(gb1):
    parts = (widgets.Explorer, widgets.RegionEditor, widgets.TruncationView)
    for widget in [*(part(gb1) for part in parts), widgets.GaugeFreedom(), widgets.GaugeFamily()]:
        bundle = widget._repr_mimebundle_()[0]
        assert "application/vnd.jupyter.widget-view+json" in bundle
        assert Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).entropy() > 1


def test_a_closed_widget_is_freed():
    model = gv.Model.random(75, alphabet="protein", order=2)
    explorer = gv.explore(model)
    copy = weakref.ref(explorer.fixed_model)
    references = [weakref.ref(explorer), weakref.ref(model)]
    explorer.close()
    assert copy() is None
    del explorer, model
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_linked_parts(gb1):
    picker, view = widgets.GaugePicker(gb1), widgets.TruncationView(gb1)
    for name in ("gauge", "region"):
        ipywidgets.link((picker, name), (view, name))
    view.region = "..G."
    picker.gauge = gv.gauges.wild_type("VDGV")
    assert (picker.region, view.fixed_model.gauge) == (gv.Region("..G."), picker.gauge)


def test_a_model_too_large_for_a_page_is_refused(tmp_path):
    explorer = gv.explore(gv.Model.random(75, alphabet="protein", order=2))
    with pytest.raises(gv.SizeError, match=r"1,111,501 parameters, about 12 MB.*approximate"):
        explorer.to_html(tmp_path / "page.html")
    assert not list(tmp_path.iterdir())


def test_lecture_widgets_give_their_models():
    freedom, family = widgets.GaugeFreedom(), widgets.GaugeFamily()
    before = freedom.model
    freedom.shift = 1
    assert freedom.model.predicts_same(before)
    assert freedom.model.constant == before.constant - 1
    family.update(values=range(8), eta=1)
    assert family.fixed_model.constant == 3.5
