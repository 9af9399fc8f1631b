"""Embedded widgets after nbconvert, with the network blocked."""

import runpy
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect
from support.servers import write_notebook

SITE = runpy.run_path(str(Path(__file__).parents[2] / "gallery" / "build_site.py"))


def test_an_embedded_explorer_survives_nbconvert(page, tmp_path):
    write_notebook(
        tmp_path / "a.ipynb", "import gaugeviz as gv\ngv.embed(gv.explore(gv.examples.gb1()))"
    )
    subprocess.run(
        [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "a.ipynb"],
        cwd=tmp_path,
        check=True,
    )
    page.goto((tmp_path / "a.html").as_uri())
    widget = page.frame_locator("iframe").locator(".gaugeviz")
    widget.get_by_role("textbox", name="Region pattern").fill("..G.")
    page.keyboard.press("Enter")
    expect(widget).to_contain_text("constant −2.77")
    widget.get_by_role("button", name="Sequence probe").click()
    expect(widget).to_contain_text("prediction −0.15")
    expect(page.locator("iframe")).to_have_css(
        "height", f"{round(widget.bounding_box()['height']) + 2}px"
    )


def test_the_lessons_work_from_a_folder(page, tmp_path):
    SITE["build"](tmp_path)
    problems = []
    page.on(
        "request", lambda request: request.url.startswith("http") and problems.append(request.url)
    )
    page.on("pageerror", lambda error: problems.append(error.stack))
    for index in range(len(SITE["LESSONS"])):
        page.goto((tmp_path / "index.html").as_uri())
        page.get_by_role("link").nth(index).click()
        expect(page.locator("details p").first).to_be_hidden()
        for frame in page.locator("iframe").all():
            frame.scroll_into_view_if_needed()
            expect(frame.content_frame.locator("canvas[width]").first).to_be_visible()
    assert problems == []
