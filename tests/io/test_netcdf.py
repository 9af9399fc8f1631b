import json
from pathlib import Path

import pytest
import xarray as xr
from support.brute import random_case, random_pairwise

import gaugeviz as gv


@pytest.mark.parametrize("seed", range(6))
def test_a_saved_model_comes_back_whole(seed, tmp_path):
    case = random_case(seed)
    region = case.region.named("μ <b>")
    model = case.model.fix_gauge(gv.gauges.hierarchical(region)).labelled(name="α", units="kT")
    for saved in (model, case.model, random_pairwise(2, draws=(1,))):
        saved.save(tmp_path / "model.nc")
        loaded = gv.load(tmp_path / "model.nc")
        assert loaded == saved
        assert repr(loaded) == repr(saved)


def test_a_failed_save_leaves_the_good_file(gb1, tmp_path, monkeypatch):
    def fail_halfway(self, path, **_):
        path.write_bytes(b"half")
        raise OSError("disk full")

    gb1.save(tmp_path / "model.nc")
    monkeypatch.setattr(xr.Dataset, "to_netcdf", fail_halfway)
    with pytest.raises(OSError, match="disk full"):
        gb1.truncate(1).save(tmp_path / "model.nc")
    assert gv.load(tmp_path / "model.nc") == gb1
    assert [path.name for path in tmp_path.iterdir()] == ["model.nc"]


@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.999])
def test_a_truncated_file_is_named(gb1, tmp_path, kept):
    gb1.save(path := tmp_path / "model.nc")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    with pytest.raises(ValueError, match="truncated"):
        gv.load(path)


def test_a_changed_byte_is_noticed(gb1, tmp_path):
    gb1.save(path := tmp_path / "model.nc")
    path.write_bytes(path.read_bytes().replace(gb1.theta[100].tobytes(), bytes(8)))
    with pytest.raises(ValueError, match="damaged"):
        gv.load(path)


def test_a_newer_file_asks_for_an_upgrade(gb1, tmp_path):
    data = gb1.to_xarray().drop_vars("feature")
    data.attrs["gaugeviz"] = json.dumps({"format_version": 99})
    data.to_netcdf(tmp_path / "model.nc", engine="h5netcdf")
    with pytest.raises(ValueError, match="version 99, newer"):
        gv.load(tmp_path / "model.nc")


def test_files_of_format_version_1_open_whole():
    """These files were written once. Never write them again: every later version must read them."""
    folder = Path(__file__).parent / "saved"
    fit = gv.load(folder / "version_1_fit.nc")
    assert (fit.name, fit.units, fit.wild_type, fit.positions) == (
        "old",
        "kT",
        "AC0",
        (-1, 2, "2a"),
    )
    assert fit.gauge == gv.gauges.parametric(lam=2, region=gv.Region.around("AC0", 0.2))
    assert fit.predict("CG1") == pytest.approx([11, 11])
    assert (fit.support.sel(feature="A*0"), fit.held_out_r2) == (9, pytest.approx(1))
    assert len(fit.evidence.measured.values) == 36
    informative = gv.load(folder / "version_1_information.nc")
    assert informative.gauge == gv.gauges.from_penalty(range(1, 14))
    assert informative.predict("ACG") == pytest.approx(1.513321)
    assert informative.noise_function(0.0) == pytest.approx([0, 1, 0], abs=1e-6)
