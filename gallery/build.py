"""Run every gallery script, and keep its figure: ``uv run python gallery/build.py [folder]``."""

import contextlib
import runpy
import sys
import tempfile
from pathlib import Path

from matplotlib import pyplot as plt
from PIL import Image

GALLERY = Path(__file__).resolve().parent
SCRIPTS = sorted(path for path in GALLERY.glob("*.py") if not path.name.startswith("build"))


def build(script: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with contextlib.chdir(scratch):
            plt.close(runpy.run_path(str(script))["figure"])
        image = Image.open(Path(scratch) / f"{script.stem}.png").convert("RGB")
    image.thumbnail((1400, 1600), Image.Resampling.LANCZOS)
    image.save(folder / f"{script.stem}.png", optimize=True)


if __name__ == "__main__":
    for script in SCRIPTS:
        build(script, Path(sys.argv[1]) if sys.argv[1:] else GALLERY / "images")
        print(script.name)
