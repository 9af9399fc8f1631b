"""Take the README's screenshot in JupyterLab: ``uv run python docs/screenshot.py``."""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from support.servers import Notebook, jupyter  # noqa: E402

with tempfile.TemporaryDirectory() as folder, jupyter(Path(folder)) as url, sync_playwright() as p:
    shutil.copy(ROOT / "gallery" / "quickstart.ipynb", folder)
    browser = p.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1560, "height": 1700}, device_scale_factor=1.5)
    Notebook(page, f"{url}/lab/tree/quickstart.ipynb").command("notebook:run-all-cells")
    widget = page.locator(".gaugeviz")
    widget.get_by_role("button", name="region 2").click()
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    widget.screenshot(path=ROOT / "docs" / "explorer.png")
