import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from support.needs import lacking

import gaugeviz as gv

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.setdefault("MPLBACKEND", "agg")


@pytest.fixture(scope="session")
def gb1():
    return gv.examples.gb1()


@pytest.fixture(scope="session")
def data_folder():
    folder = os.environ.get("GAUGEVIZ_DATA")
    if not folder or not Path(folder).is_dir():
        lacking("the public measurements: set GAUGEVIZ_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def samples(data_folder):
    if not (folder := data_folder.parent / "samples").is_dir():
        lacking("real files of each format, in the folder 'samples' beside GAUGEVIZ_DATA")
    return folder


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="file.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write_file


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        lacking("a browser: put chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """A page that reaches only this machine."""
    context = browser.new_context(viewport={"width": 1400, "height": 1300})
    context.route(
        lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"),
        lambda route: route.abort(),
    )
    context.set_default_timeout(30_000)
    yield context.new_page()
    context.close()


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
