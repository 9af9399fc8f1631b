"""The parametric family at any λ, on the dense tensor of an all-order model (Eq. 14 and 19)."""

import numpy as np

from .checks import Floats
from .layout import Layout


def position_map(p: Floats, eta: float) -> Floats:
    """Eq. 19 at one position, with the wild card first."""
    mean = eta * np.append(1, p)
    matrix = np.eye(len(mean)) - mean
    matrix[:, 0] += 1
    matrix[0] = mean
    return matrix


def project_all_order(layout: Layout, theta: Floats, p: Floats, etas: Floats) -> Floats:
    """θ of an all-order layout in the gauge (η, p), with one η for each position."""
    if theta.ndim == 2:
        return np.stack([project_all_order(layout, draw, p, etas) for draw in theta])
    tensor, spare = theta.take(layout.tensor_features, mode="clip"), np.empty(layout.size)
    for row, size, eta in zip(p, layout.sizes, etas, strict=True):
        # Each product maps the first axis and makes it the last, so all end where they began.
        matrix = position_map(row[:size], eta)
        np.matmul(tensor.reshape(size + 1, -1).T, matrix.T, out=spare.reshape(-1, size + 1))
        tensor, spare = spare, tensor
    spare[layout.tensor_features] = tensor
    return spare
