"""Bundle the widgets when the package is built, with Deno from PyPI so that Node is not needed."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if (root / "PKG-INFO").exists():
            return  # An sdist ships the bundle.
        # deno.find_deno_bin() fails in pip's isolated build; PATH works everywhere.
        deno = shutil.which("deno")
        if deno is None:
            raise RuntimeError("Building gaugeviz needs the 'deno' package from PyPI on PATH.")
        subprocess.run([deno, "task", "--quiet", "build"], cwd=root / "js", check=True)
