"""A probability value: a point, perhaps a distribution, and a range."""

import math
from dataclasses import dataclass
from functools import cached_property

from scipy import special


@dataclass(frozen=True)
class Value:
    point: float
    shapes: tuple[float, float] | None = None
    stated_range: tuple[float, float] | None = None
    counts: tuple[int, int] | None = None
    is_word: bool = False
    stated_sd: float | None = None

    @property
    def mean(self) -> float:
        """The distribution's mean, which for counts is not the point."""
        return self.shapes[0] / sum(self.shapes) if self.counts and self.shapes else self.point

    @cached_property
    def sd(self) -> float:
        if self.shapes is None:
            return 0.0
        if self.stated_sd is not None:
            return self.stated_sd
        alpha, beta = self.shapes
        size = alpha + beta
        return math.sqrt(alpha / size) * math.sqrt(beta / size / (size + 1))

    @cached_property
    def range(self) -> tuple[float, float]:
        """As stated, or else the central 90%, widened to hold the point."""
        lower, upper = self.stated_range or (self.quantile(0.05), self.quantile(0.95))
        return min(lower, self.point), max(upper, self.point)

    def quantile(self, share: float) -> float:
        if self.shapes is None:
            return self.point
        alpha, beta = self.shapes
        # SciPy's inverse fails on huge shapes, where the limiting forms are exact.
        if min(alpha, beta) > 1e10:
            return self.mean + self.sd * float(special.ndtri(share))
        if beta > 1e10 * (alpha + 1):
            return float(special.gammaincinv(alpha, share)) / beta
        if alpha > 1e10 * (beta + 1):
            return 1 - float(special.gammainccinv(beta, share)) / alpha
        return float(special.betaincinv(alpha, beta, share))

    def share_within(self, lower: float, upper: float) -> float:
        """The share of the distribution that lies in a range."""
        if self.shapes is None:
            return float(lower <= self.point <= upper)
        return float(special.betainc(*self.shapes, upper) - special.betainc(*self.shapes, lower))


def shapes_by_moments(mean: float, sd: float) -> tuple[float, float] | None:
    """The Beta with these moments (Meder & Mayrhofer 2017, Appendix C), if there is one."""
    size = (mean / sd) * ((1 - mean) / sd) - 1
    return (mean * size, (1 - mean) * size) if size > 0 else None
