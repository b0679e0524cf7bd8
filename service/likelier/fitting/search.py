"""The global minimum of one parameter's error curve, in many groups at once."""

from collections.abc import Callable

import numpy as np

from likelier.core.arrays import Floats, Indices

# The error of each of these groups at its own value of the parameter.
Objective = Callable[[Floats, Indices], Floats]


def minimise(grid: Floats, curves: Floats, objective: Objective) -> tuple[Floats, Floats]:
    """The best value and its error, from each group's errors on a grid. NaN if its curve is flat.

    Every dip of a curve that could hide the minimum is refined, not just the lowest.
    """
    least = curves.min(1)
    is_flat = curves.max(1) - least <= 1e-12 * (1 + least)
    best = grid[curves.argmin(1)]
    left, middle, right = curves[:, :-2], curves[:, 1:-1], curves[:, 2:]
    could_win = 2 * middle - np.maximum(left, right) <= least[:, None]
    groups, dips = ((middle < left) & (middle <= right) & could_win & ~is_flat[:, None]).nonzero()
    if len(groups):
        # Imported here because it would double the start-up of every `likelier run`.
        from scipy.optimize.elementwise import find_minimum

        found = find_minimum(  # type: ignore[call-overload]
            lambda values, chosen: objective(values, chosen.astype(np.intp)),
            (grid[dips], grid[dips + 1], grid[dips + 2]),
            args=(groups,),
            tolerances={"xatol": 1e-6, "xrtol": 1e-6, "frtol": 1e-12},
        )
        # Worst first, so that each group's best is written last.
        order = np.argsort(-found.f_x)
        order = order[found.f_x[order] < least[groups[order]]]
        best[groups[order]], least[groups[order]] = found.x[order], found.f_x[order]
    return np.where(is_flat, np.nan, best), least


def level_set(grid: Floats, curves: Floats, best: Floats, least: Floats, rise: Floats) -> Floats:
    """The outermost values at which each curve is within `rise` of its least."""
    # The root of the excess is nearly linear on either side of the minimum.
    heights, level = np.sqrt(np.maximum(curves - least[:, None], 0)), np.sqrt(rise)
    groups, ends = np.arange(len(curves)), []
    for sign in (1, -1):
        x, y, centre = sign * grid[::sign], heights[:, ::sign], sign * best
        first = ((y <= level[:, None]) | (x >= centre[:, None])).argmax(1)
        passed = x[first] >= centre
        inner, inner_height = (
            np.where(passed, centre, x[first]),
            np.where(passed, 0, y[groups, first]),
        )
        share = (level - inner_height) / (y[groups, first - 1] - inner_height)
        ends.append(
            sign
            * np.where(
                first > 0, inner + np.nan_to_num(share).clip(0, 1) * (x[first - 1] - inner), x[0]
            )
        )
    return np.array(ends).T
