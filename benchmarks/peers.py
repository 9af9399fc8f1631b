"""Sparse designs for scikit-learn, in vectorised NumPy, as a practised user would write them."""

import numpy as np
from scipy import sparse


def encode(sequences: list[str], alphabet: str) -> np.ndarray:
    table = np.zeros(256, np.uint8)
    table[list(alphabet.encode())] = range(len(alphabet))
    return table[np.frombuffer("".join(sequences).encode(), np.uint8)].reshape(len(sequences), -1)


def one_hot(sequences: list[str], alphabet: str, order: int) -> sparse.csr_matrix:
    """A constant, additive and perhaps pairwise column for every feature."""
    codes, size = encode(sequences, alphabet).astype(np.int32), len(alphabet)
    length = codes.shape[1]
    i, j = np.triu_indices(length if order == 2 else 0, 1)
    singles = 1 + np.arange(length) * size + codes
    pairs = 1 + length * size + np.arange(len(i)) * size**2 + codes[:, i] * size + codes[:, j]
    columns = np.hstack([np.zeros((len(codes), 1), int), singles, pairs])
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    shape = (len(codes), 1 + length * size + len(i) * size**2)
    return sparse.csr_matrix((np.ones(columns.size), columns.ravel(), starts), shape)


def mutations(sequences: list[str], alphabet: str, wild_type: str) -> sparse.csr_matrix:
    """A column for every mutation and every pair of them, for single and double mutants."""
    codes, size, length = encode(sequences, alphabet), len(alphabet), len(wild_type)
    rows, sites = np.divmod(np.flatnonzero(codes != encode([wild_type], alphabet)), length)
    new = codes[rows, sites].astype(int)
    first = np.flatnonzero(rows[:-1] == rows[1:])
    i, j = sites[first], sites[first + 1]
    pair = i * (2 * length - i - 3) // 2 + j - 1
    pairs = length * size + pair * size**2 + new[first] * size + new[first + 1]
    cells = np.append(rows, rows[first]), np.append(sites * size + new, pairs)
    shape = (len(codes), length * size + length * (length - 1) // 2 * size**2)
    return sparse.csr_matrix((np.ones(len(cells[0])), cells), shape)
