"""The browser's engine against Python's, on seeded cases that are written at test time."""

import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path

from support.brute import random_case, random_pairwise

import gaugeviz as gv
from gaugeviz.panels.view import compute_view
from gaugeviz.widgets.wire import pack

JS = Path(__file__).parents[2] / "js"


def explorers():
    for seed in range(25):
        case = random_case(seed)
        choices = [
            gv.gauges.hierarchical(case.region),
            gv.gauges.zero_sum(),
            gv.gauges.maximum(),
            gv.gauges.trivial(),
            gv.gauges.euclidean(),
            gv.gauges.equitable(case.region),
            gv.gauges.parametric(eta=seed / 24, region=case.region),
            gv.gauges.from_penalty(range(1, case.model.n_parameters + 1)),
            gv.gauges.wild_type(case.sequences[-1]),
        ]
        for gauge in choices:
            explorer = gv.explore(case.model)
            explorer.update(gauge=gauge, region=case.region, order=seed % 3)
            yield explorer
    yield gv.explore(gv.examples.gb1(), regions=["[^P].[LF]G"])
    yield gv.explore(random_pairwise(30, draws=(2,)), regions=[gv.Region.around("ACG" * 10, 0.2)])


def portable(packed):
    return {**packed, "buffers": [base64.b64encode(b).decode() for b in packed["buffers"]]}


def test_the_typescript_tests_pass_on_pythons_cases(tmp_path):
    cases = [
        {
            "data": portable(e._data),
            "state": e._state,
            "view": portable(pack(compute_view(e.model, e.fixed_model, e.region, e.order, None))),
        }
        for e in explorers()
    ]
    gb1, patterns = gv.examples.gb1(), []
    for pattern in [
        "..g.",
        " *[lf][^PG]A",
        "[AA]...",
        "...",
        "..B.",
        "[^B]...",
        "[...",
        "[]...",
        "[^]...",
        "[.]...",
    ]:
        try:
            p = gv.Region(pattern).resolve(gb1.space).tolist()
        except ValueError:
            p = None
        patterns.append({"pattern": pattern, "p": p})
    (tmp_path / "cases.json").write_text(json.dumps({"views": cases, "patterns": patterns}))
    deno = shutil.which("deno", path=Path(sys.executable).parent)
    command = [
        deno,
        "test",
        "--quiet",
        "--no-check",
        f"--allow-read={tmp_path}",
        "--",
        tmp_path / "cases.json",
    ]
    result = subprocess.run(
        command,
        cwd=JS,
        capture_output=True,
        text=True,
        env={"NO_COLOR": "1", "DENO_DIR": str(tmp_path)},
    )
    assert result.returncode == 0, result.stdout + result.stderr
