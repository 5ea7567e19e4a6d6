"""Choosing links, at most one to and one from each chain, and keeping only those that no rival comes near."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

# The solver can cycle for ever on fractions.
WHOLE = 1000


def sure_links(earlier: np.ndarray, later: np.ndarray, odds: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """Which links of the likeliest set are still chosen once each of them has lost its margin."""
    best = _best_links(earlier, later, odds)
    return best & _best_links(earlier, later, odds - margins * best)


def _best_links(earlier: np.ndarray, later: np.ndarray, odds: np.ndarray) -> np.ndarray:
    chosen, useful = np.zeros(len(odds), bool), np.flatnonzero(odds > 0)
    if not len(useful):
        return chosen
    rows, columns = (np.unique(each[useful], return_inverse=True)[1] for each in (earlier, later))
    gains = np.ceil(odds[useful] * WHOLE)
    # Each row has a column of its own, which stands for no link.
    alone = np.arange(rows.max() + 1)
    costs = gains.max() + 1 - np.append(gains, 0 * alone)
    graph = csr_array((costs, (np.append(rows, alone), np.append(columns, columns.max() + 1 + alone))))
    chosen[useful] = min_weight_full_bipartite_matching(graph)[1][rows] == columns
    return chosen
