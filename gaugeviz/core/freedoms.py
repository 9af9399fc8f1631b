"""Gauge freedoms as explicit vectors, and the gauge of any penalty (Eq. 6, 10 and 11)."""

import numpy as np

from .checks import MAX_MATRIX_CELLS, Floats, Indices, check_size
from .layout import Layout
from .projection import project


def check_matrix(rows: int, columns: int, name: str) -> None:
    remedy = "Dense matrices are for studying small models; fix_gauge does not need them."
    check_size(rows * columns, MAX_MATRIX_CELLS, f"The {name} has {{}} entries", remedy)


def project_to_first(layout: Layout, theta: Floats) -> Floats:
    """θ in the wild-type gauge of each position's first character."""
    return project(layout, theta, np.eye(max(layout.sizes))[[0] * len(layout.sizes)])


def freedom_basis(layout: Layout) -> tuple[Indices, Floats]:
    """A basis of whole numbers, shaped (freedom, feature), and the feature that names each row.

    A row raises one feature that holds a first character, and lowers the others to make up for it.
    """
    check_matrix(layout.n_gauge_freedoms, layout.size, "basis of gauge freedoms")
    named = np.flatnonzero((layout.augmented(np.arange(layout.size)) == 0).any(axis=1))
    raised = np.zeros((len(named), layout.size))
    raised[np.arange(len(named)), named] = 1
    return named, raised - project_to_first(layout, raised) if len(named) else raised


def least_penalty(layout: Layout, theta: Floats, penalty: Floats) -> Floats:
    """The θ with the same predictions whose θᵀΛθ is least. No sequence is enumerated."""
    basis = freedom_basis(layout)[1]
    # Least squares on a square root of Λ, since the normal equations would square its condition.
    root = np.linalg.cholesky(penalty)
    steps = np.linalg.lstsq((basis @ root).T, (theta @ root).T)[0]
    return theta - steps.T @ basis
