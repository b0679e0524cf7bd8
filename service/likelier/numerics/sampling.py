"""Seeded draws in independent replicates, whose spread gives an honest standard error."""

from functools import lru_cache

import numpy as np
import scipy

from likelier.core.arrays import Array, Floats, Indices
from likelier.numerics.beta import log_sigmoids, logit_nodes

REPLICATES = 32
_BITS = 30
_SOBOL_DIMENSIONS = 256
_KNOTS = 4096
_WIDEST_LOGIT = 22.0


def rounded_draws(draws: int) -> int:
    return -(-draws // REPLICATES) * REPLICATES


def standard_error(by_replicate: Floats) -> Floats:
    """Of the mean over the last axis."""
    error: Floats = by_replicate.std(-1, ddof=1) / np.sqrt(REPLICATES)
    return error


class BetaSampler:
    """Draws of log θ and log(1 − θ), which stay finite where θ itself would round to 0 or 1.

    Each variable is a coordinate of a Sobol sequence, given a fresh digital shift in every
    replicate and read through a quantile table. Variables past the sequence's useful length are
    pseudo-random.
    """

    def __init__(self, draws: int, seed: int) -> None:
        self.draws = rounded_draws(draws)
        self._seed = seed
        self._tables = lru_cache(maxsize=512)(_quantile_table)
        self._points: Array = np.empty((0, 0), np.uint32)

    def log_draws(
        self, shapes: list[tuple[float, float]], first: int, present: bool = True
    ) -> Floats:
        """A row for each of the variables numbered from `first`: the same numbers, the same θ."""
        shares = (self._integers(first, len(shapes)) + 0.5) * 2.0**-_BITS
        places = (np.log(shares / (1 - shares)) + _WIDEST_LOGIT) * (_KNOTS / 2 / _WIDEST_LOGIT)
        knots: Indices = places.astype(np.intp)
        places -= knots
        for row, shape in enumerate(shapes):
            heights, slopes = self._tables(*shape)[0 if present else 1]
            places[row] *= slopes[knots[row]]
            places[row] += heights[knots[row]]
        return places

    def _integers(self, first: int, count: int) -> Array:
        random = np.random.default_rng([self._seed, first])
        if first + count > _SOBOL_DIMENSIONS:
            return random.integers(2**_BITS, size=(count, self.draws), dtype=np.uint32)
        length = self.draws // REPLICATES
        if len(self._points) < first + count:
            engine = scipy.stats.qmc.Sobol(2 * (first + count) + 32, scramble=False, bits=_BITS)
            points = engine.random_base2((length - 1).bit_length())[:length]
            self._points = (points.T * 2**_BITS).astype(np.uint32)
        shifts = random.integers(2**_BITS, size=(count, REPLICATES, 1), dtype=np.uint32)
        shifted: Array = self._points[first : first + count, None, :] ^ shifts
        return shifted.reshape(count, self.draws)


def _quantile_table(alpha: float, beta: float) -> list[tuple[Floats, Floats]]:
    """log θ and log(1 − θ) with their slopes, at equal steps of the logit of the share below."""
    logits, weights = logit_nodes(alpha, beta, _KNOTS)
    below, above = weights.cumsum() - weights / 2, weights[::-1].cumsum()[::-1] - weights / 2
    usable = (below > 0) & (above > 0)
    knots = np.linspace(-_WIDEST_LOGIT, _WIDEST_LOGIT, _KNOTS + 1)
    quantiles = np.interp(knots, np.log(below[usable]) - np.log(above[usable]), logits[usable])
    return [(heights, np.diff(heights)) for heights in log_sigmoids(quantiles)]
