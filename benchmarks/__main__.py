import os
import platform
import sys
from importlib import import_module

import numpy as np

NAMES = ["gauges", "logos", "browser", "fitting", "accuracy", "information"]

chosen = sys.argv[1:] or NAMES
if unknown := set(chosen) - set(NAMES):
    sys.exit(f"There is no benchmark {min(unknown)!r}; choose from {', '.join(NAMES)}.")
print(f"{os.cpu_count()} cores, Python {platform.python_version()}, NumPy {np.__version__}")
for name in chosen:
    import_module(f"benchmarks.{name}").main()
