"""Ranking the questions that are still open."""

from typing import NamedTuple

import numpy as np

from likelier.core.arrays import Floats, Indices, Json, best_of
from likelier.core.limits import Budget, Lever
from likelier.core.table import Table
from likelier.information import measures
from likelier.information.outlook import Outlook, outlook_on

QUERIES_LEVER = Lever("/top_queries", "Set top_queries, and top_causes.")


class Shortlist(NamedTuple):
    effects: list[int]
    # An outlook that covers those effects, and where each one is in it.
    outlook: Outlook
    columns: Indices


def plan_queries(table: Table, top: int | None, budget: Budget, times: int = 1) -> int:
    """Book the ranking for so many cases, and return the most queries that one can list."""
    cells, kept = len(table.codes) + len(table.effects), len(table.effects)
    kept = kept if top is None else min(top, kept)
    budget.plan(QUERIES_LEVER, times * (6e-5 + cells * 5e-8), cells * 150)
    budget.plan_response(QUERIES_LEVER, times * kept * 3, 16 + table.effects.longest_bytes / 3)
    return kept


def shortlist(
    table: Table, outlook: Outlook, worth: Floats, settled: set[int], top: int | None
) -> Shortlist:
    """The best open queries by `worth`, which like `outlook` covers every effect."""
    order = best_of(worth, None if top is None else top + len(settled))
    effects = [effect for effect in order.tolist() if effect not in settled][:top]
    places = np.array(effects, np.intp)
    if top is not None and 0 < len(effects) * len(table.causes) < len(table.codes) / 2:
        return Shortlist(
            effects, outlook_on(table, outlook.posterior, places), np.arange(len(places))
        )
    return Shortlist(effects, outlook, places)


def best_queries(table: Table, posterior: Floats, settled: set[int], top: int | None) -> list[Json]:
    """The open queries with their information and probability gains, best first."""
    outlook = outlook_on(table, posterior)
    gains = measures.expected(measures.kl_divergence(outlook))
    best = shortlist(table, outlook, gains, settled, top)
    accuracy = measures.expected(measures.probability_gain(best.outlook))[best.columns].tolist()
    rows = zip(best.effects, gains.take(best.effects).tolist(), accuracy, strict=True)
    names = table.effects.spellings
    return [
        {"effect": names[effect], "information_gain": information, "probability_gain": gain}
        for effect, information, gain in rows
    ]
