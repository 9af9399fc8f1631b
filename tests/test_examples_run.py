"""The gallery's scripts and the manual's code all run."""

import re
import runpy
from pathlib import Path

import nbformat
import pytest
from PIL import Image

import gaugeviz as gv

ROOT = Path(__file__).parents[1]
GALLERY = runpy.run_path(str(ROOT / "gallery" / "build.py"))
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```python" in page.read_text()
]


@pytest.mark.parametrize("script", GALLERY["SCRIPTS"], ids=lambda path: path.stem)
def test_gallery(script, tmp_path, request, monkeypatch):
    if "_measurements()" in script.read_text():
        monkeypatch.setenv("GAUGEVIZ_DATA", str(request.getfixturevalue("data_folder")))
    GALLERY["build"](script, tmp_path)
    assert Image.open(tmp_path / f"{script.stem}.png").entropy() > 1
    assert f"images/{script.stem}.png" in (ROOT / "gallery" / "README.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_manual(page, tmp_path, request, monkeypatch):
    code = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
    if "_measurements()" in code:
        monkeypatch.setenv("GAUGEVIZ_DATA", str(request.getfixturevalue("data_folder")))
    monkeypatch.chdir(tmp_path)
    exec(compile(code, page.name, "exec"), names := {})
    assert "gv" in names


def test_the_notebook_from_a_table_to_a_figure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(ROOT / "gallery" / "table_to_figure.ipynb", 4).cells
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), names := {})
    assert names["model"].held_out_r2 > 0.7
    assert (tmp_path / "effects.pdf").exists()


def test_the_api_reference_names_everything_public():
    named = set(re.findall(r"\w+", (ROOT / "docs" / "api.md").read_text()))
    modules = (gv, gv.gauges, gv.matrices, gv.plot, gv.widgets, gv.information, gv.examples)
    public = {name for module in modules for name in module.__all__} | {
        name for name in dir(gv.Model) if name[0] != "_"
    }
    assert public - named == set()
