"""Gauss-Legendre panels whose Legendre coefficients show how well each is resolved."""

import numpy as np
from numpy.polynomial import legendre

from likelier.core.arrays import Array, Floats


class PanelRule:
    def __init__(self, order: int) -> None:
        self.nodes, self.weights = legendre.leggauss(order)
        basis = legendre.legvander(self.nodes, order - 1)
        self.to_coefficients: Floats = basis * self.weights[:, None] * (np.arange(order) + 0.5)

    def place(self, panels: Floats) -> tuple[Floats, Floats]:
        """The nodes of each (start, end) panel, and its half width."""
        half = (panels[:, 1] - panels[:, 0]) / 2
        return (panels[:, 0] + half)[:, None] + half[:, None] * self.nodes, half

    def misfit(self, values: Array) -> Floats:
        """The size of the last coefficients of values given at the nodes."""
        misfit: Floats = np.abs(values @ self.to_coefficients[:, -3:]).sum(-1)
        return misfit


def between(edges: Floats | list[float]) -> Floats:
    return np.array([edges[:-1], edges[1:]]).T


def split(panels: Floats) -> Floats:
    """Two panels for each. One that starts at 0, where singularities lie, is cut near 0."""
    starts, ends = panels.T
    cuts = np.where(starts == 0, ends / 5, (starts + ends) / 2)
    return np.array([np.concatenate([starts, cuts]), np.concatenate([cuts, ends])]).T
