"""The mode counts that Kinney and Atwal derive."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gaugeviz as gv
from gaugeviz.information import ThermodynamicModel, align, diffeomorphic_modes


def site(length, seed, **options):
    return gv.Model.random(length, alphabet="dna", **{"order": 1, "seed": seed, **options})


PROMOTER = ThermodynamicModel(0.5 * site(6, 0), 0.7 * site(5, 1), -3, (slice(5, 11), slice(0, 5)))
SEQUENCES = gv.Region("." * 11).sample(1500, "dna")


def test_a_scalar_linear_model_has_its_offset_and_its_scale():
    model = site(5, 0, order=2)
    modes = diffeomorphic_modes(model)
    assert (modes.n_modes, modes.n_gauge_freedoms) == (2, model.n_gauge_freedoms)
    design = gv.matrices.design(model).values
    assert_allclose(design @ modes.gauge_freedoms.values.T, 0, atol=1e-10)
    affine = np.column_stack([np.ones(len(design)), design @ model.theta])
    assert np.linalg.matrix_rank(np.hstack([affine, design @ modes.modes.values.T]), tol=1e-8) == 2
    assert_allclose(
        gv.plot.spectrum(modes).collections[0].get_offsets()[2:, 1], modes.spectrum[2:22]
    )


def test_two_dimensions_with_shared_features_and_with_disjoint_sites():
    assert diffeomorphic_modes([site(8, 0), site(8, 1)]).n_modes == 6
    halves = [site(8, k, order=0, orbits=range(1 + 4 * k, 5 + 4 * k)) for k in (0, 1)]
    assert diffeomorphic_modes(halves).n_modes == 4


def test_eq_23_has_one_mode_which_shifts_p_and_two_without_the_interaction():
    modes = diffeomorphic_modes(PROMOTER, SEQUENCES)
    assert modes.n_modes == 1
    assert np.ptp(PROMOTER.jacobian(SEQUENCES) @ modes.modes.values[0]) < 1e-9
    assert diffeomorphic_modes(replace(PROMOTER, gamma=0), SEQUENCES).n_modes == 2


def test_functions_that_a_user_writes():
    x = np.eye(4)[np.random.default_rng(0).integers(4, size=(1500, 8))].reshape(1500, -1)
    theta = np.random.default_rng(1).normal(0, 0.5, 33)

    def eq_23(t):
        p, q = x[:, :16] @ t[:16], x[:, 16:] @ t[16:32]
        return np.exp(-p) * (1 + np.exp(-q - t[32])) / (1 + np.exp(-q))

    found = diffeomorphic_modes(eq_23, parameters=np.append(theta[:32], -3))
    assert (found.n_modes, found.n_gauge_freedoms) == (1, 6)
    for link in (np.exp, np.tanh, lambda r: 1 / (1 + np.exp(-r)), lambda r: r):
        assert (
            diffeomorphic_modes(lambda t, link=link: link(x @ t), parameters=theta[:32]).n_modes
            == 2
        )


def test_too_few_sequences_are_refused():
    for sequences in (SEQUENCES[:60], SEQUENCES[:20] * 100, ["A" + s[1:] for s in SEQUENCES]):
        with pytest.raises(ValueError, match="Too few sequences"):
            diffeomorphic_modes(site(11, 0), sequences)


def test_alignment_undoes_the_modes():
    reference = site(4, 0, order=2).fix_gauge(gv.gauges.wild_type("ACGT"))
    offset = gv.Model.from_features({"****": 7}, alphabet="dna")
    assert_allclose(align(offset - 3 * reference, reference).theta, reference.theta, atol=1e-12)
    shifted = replace(PROMOTER, polymerase=PROMOTER.polymerase + site(6, 5, order=0))
    assert_allclose(align(shifted, PROMOTER).predict(SEQUENCES), PROMOTER.predict(SEQUENCES))
