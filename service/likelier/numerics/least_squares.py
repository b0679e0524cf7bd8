"""Many small bounded least-squares problems, solved side by side (Levenberg-Marquardt)."""

from collections.abc import Callable

import numpy as np

from likelier.core.arrays import Flags, Floats, Indices

# Residuals by problem, trial and point, from parameters by problem and trial, and which problems.
Residuals = Callable[[Floats, Indices], Floats]
_STEP = 1e-7
_MOST_ROUNDS = 150
_DAMPINGS = np.array([0.02, 1.0, 30.0])


def jacobian(residuals: Residuals, at: Floats, problems: Indices) -> tuple[Floats, Floats]:
    """The residuals, and their derivatives by problem, parameter and point."""
    trials = residuals(at[:, None] + _STEP * np.eye(at.shape[1] + 1, at.shape[1], -1), problems)
    return trials[:, 0], (trials[:, 1:] - trials[:, :1]) / _STEP


def descend(
    residuals: Residuals,
    starts: Floats,
    problems: Indices,
    lower: Floats,
    rounds: int = _MOST_ROUNDS,
) -> tuple[Floats, Floats]:
    """Local minima in the box from `lower` to 1, and their errors."""
    found, errors = starts.copy(), np.empty(len(starts))
    active, damping = np.arange(len(starts)), np.full(len(starts), 1e-2)
    identity = np.eye(starts.shape[1])
    for _ in range(rounds):
        at = found[active]
        misses, slopes = jacobian(residuals, at, problems[active])
        error, gradient = np.vecdot(misses, misses), np.vecdot(slopes, misses[:, None])
        is_held = ((at <= lower) & (gradient > 0)) | ((at >= 1) & (gradient < 0))
        slopes[is_held], gradient[is_held] = 0, 0
        normal = slopes @ slopes.swapaxes(1, 2)
        ridges = (damping[active] * (normal.max((1, 2)) + 1e-12))[:, None] * _DAMPINGS
        systems = normal[:, None] + ridges[..., None, None] * identity
        steps = np.linalg.solve(systems, gradient[:, None, :, None])[..., 0]
        trials = (at[:, None] - steps).clip(lower, 1)
        tried = np.square(residuals(trials, problems[active])).sum(-1)
        pick, least = tried.argmin(1), tried.min(1)
        better = least < error
        found[active[better]] = trials[better, pick[better]]
        errors[active] = np.minimum(least, error)
        damping[active] = np.maximum(
            damping[active] * np.where(better, _DAMPINGS[pick], 2e3), 1e-10
        )
        active = active[
            np.where(better, error - least > 1e-10 * error + 1e-22, damping[active] < 1e4)
        ]
        if not len(active):
            break
    return found, errors


def undetermined(slopes: Floats) -> Flags:
    """Which parameters could change, alone or together, and leave every residual as it is."""
    values, vectors = np.linalg.eigh(slopes @ slopes.swapaxes(1, 2))
    is_flat = values <= 1e-10 * values[:, -1:] + 1e-14
    loose: Flags = (vectors**2 * is_flat[:, None, :]).sum(-1) > 1e-6
    return loose
