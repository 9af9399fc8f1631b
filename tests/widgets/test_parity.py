"""The browser's engine against Python's, on seeded cases that are written at test time."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from support.brute import dead_end_model, random_case, random_pairwise

import gaugeviz as gv
from gaugeviz.widgets.fields import PANELS
from gaugeviz.widgets.wire import as_text, pack

JS = Path(__file__).parents[2] / "js"


def explorers():
    for seed in range(16):
        case, rng = random_case(seed), np.random.default_rng(seed)
        choices = [
            gv.gauges.hierarchical(case.region),
            gv.gauges.zero_sum(),
            gv.gauges.maximum(),
            gv.gauges.trivial(),
            gv.gauges.euclidean(),
            gv.gauges.equitable(case.region),
            gv.gauges.parametric(eta=seed / 15, region=case.region),
            gv.gauges.from_penalty(range(1, case.model.n_parameters + 1)),
            gv.gauges.wild_type(case.sequences[-1]),
        ]
        for gauge in choices:
            explorer = gv.explore(case.model, regions=[case.region], panels=PANELS)
            explorer.update(
                gauge=gauge,
                region=case.region,
                order=seed % 3,
                pinned=choices[rng.integers(len(choices))],
                selection=rng.choice(list(case.features)),
            )
            yield explorer
    scan = gv.Region.around("ACGTACG", 0.15).sample(60, "dna")[1:]
    fitted = gv.fit(scan, np.arange(59.0) % 7, order=2, alphabet="dna")
    for gauge in (gv.gauges.zero_sum(), gv.gauges.wild_type("ACGTACG"), gv.gauges.euclidean()):
        explorer = gv.explore(fitted, panels=PANELS)
        explorer.update(gauge=gauge, pinned=gauge, region="A.[GT]....", against="measurements")
        yield explorer
    for model, region in [
        (dead_end_model(), "..A"),
        (gv.examples.gb1(), "[^P].[LF]G"),
        (random_pairwise(30, draws=(2,)), gv.Region.around("ACG" * 10, 0.2)),
    ]:
        explorer = gv.explore(model, regions=[region], panels=PANELS)
        explorer.update(pinned=gv.gauges.zero_sum(), selection={model.positions[1]: "A"})
        yield explorer


def test_the_typescript_tests_pass_on_pythons_cases(tmp_path):
    cases = [
        {
            "data": as_text(e._data),
            "state": e._state,
            "view": as_text(pack(e._engine.view(e._request()))),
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
