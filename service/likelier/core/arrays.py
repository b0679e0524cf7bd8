"""Array types, and the few array idioms that several layers share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Array = NDArray[Any]
Json = dict[str, Any]


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """Probabilities from log scores, of which at least one must be finite."""
    weights: Floats = np.exp(scores - scores.max(axis, keepdims=True))
    weights /= weights.sum(axis, keepdims=True)
    return weights


def log_sum_exp(scores: Floats, axis: int = -1) -> Floats:
    """log Σ exp, at a tenth of the fixed cost of SciPy's."""
    top = np.maximum(scores.max(axis, keepdims=True), -1e300)
    total: Floats = np.log(np.exp(scores - top).sum(axis)) + top.squeeze(axis)
    return total


def sums_by(groups: Indices, values: Floats, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The runs of consecutive indices that have these starts and lengths, end to end."""
    shifts: Indices = (starts - lengths.cumsum() + lengths).repeat(lengths)
    return np.arange(len(shifts)) + shifts


def best_of(scores: Floats, count: int | None) -> Indices:
    """The first `count` of `descending`, without sorting the rest."""
    if not count or len(scores) < 8 * count:
        return descending(scores)[:count]
    # Each of `count` blocks has a score at least this high.
    least = scores[: len(scores) // count * count].reshape(count, -1).max(1).min()
    contenders = np.flatnonzero((scores >= least) | (scores >= least - 1e-9 * abs(least)))
    return contenders[descending(scores[contenders])[:count]]


def descending(scores: Floats) -> Indices:
    """The order of the last axis, best first. Scores apart by rounding alone keep their order."""
    fraction, exponent = np.frexp(scores)
    return np.ldexp(np.rint(fraction * -(2.0**36)), exponent).argsort(-1, kind="stable")


def finite_or_none(values: Floats) -> Any:
    """Nested lists in which an infinite or undefined number is None."""
    finite = np.isfinite(values)
    if finite.all():
        return values.tolist()
    boxed = np.array(values, dtype=object)
    boxed[~finite] = None
    return boxed.tolist()
