"""Slow, plain computations that share no code or method with the product."""

import itertools

import numpy as np
from scipy import signal, special, stats


class Lattice:
    """A distribution of log odds on equal steps, built by convolving masses."""

    def __init__(self, step, offset=0.0):
        self.step, self.start, self.masses = step, offset, np.ones(1)

    def add(self, values, weights):
        keep = weights > 1e-19 * weights.max()
        values, weights = values[keep], weights[keep] / weights.sum()
        places = (values - values.min()) / self.step
        cells = places.astype(int)
        # Each mass is shared between two neighbours, so that its mean is kept.
        masses = np.bincount(cells, weights * (1 - places + cells), cells.max() + 2)
        masses += np.bincount(cells + 1, weights * (places - cells))
        self.masses = signal.fftconvolve(self.masses, masses)
        self.start += values.min()

    def add_beta(self, alpha, beta, present, absent, nodes=400_001):
        """Adds present·log θ + absent·log(1 − θ)."""
        spread = 8 * np.sqrt(1 / alpha + 1 / beta)
        centre = np.log(alpha / beta)
        steps = np.linspace(-np.arcsinh(spread + 24 / alpha), np.arcsinh(spread + 24 / beta), nodes)
        logits = centre + np.sinh(steps)
        hit, miss = special.log_expit(logits), special.log_expit(-logits)
        logs = alpha * hit + beta * miss
        self.add(present * hit + absent * miss, np.exp(logs - logs.max()) * np.cosh(steps))

    @property
    def probabilities(self):
        return special.expit(self.start + self.step * np.arange(len(self.masses)))

    def moments(self):
        mean = self.masses @ self.probabilities
        return mean, np.sqrt(self.masses @ (self.probabilities - mean) ** 2)

    def interval(self, level=0.95):
        below = self.masses.cumsum() - self.masses / 2
        return np.interp([0.5 - level / 2, 0.5 + level / 2], below, self.probabilities)


def unit_nodes(count):
    """Gauss-Legendre on (0, 1), crowded toward both ends."""
    x, w = np.polynomial.legendre.leggauss(count)
    angle = (x + 1) * np.pi / 2
    return (1 - np.cos(angle)) / 2, w * np.sin(angle) * np.pi / 4


def link_grid(table, nodes=300, preventive=False):
    """Strength, background, P(e|c) and the likelihood times the weight, over the unit square."""
    x, w = unit_nodes(nodes)
    wc, wa = np.meshgrid(x, x)
    with_cause = wa * (1 - wc) if preventive else np.minimum(wa + wc - wa * wc, 1 - 1e-16)
    return wc, wa, with_cause, likelihood(table, with_cause, wa) * np.outer(w, w)


def likelihood(table, with_cause, without):
    a, b, c, d = table
    return with_cause**a * (1 - with_cause) ** b * without**c * (1 - without) ** d


def add_effect(lattice, table, present, absent, target=None, link_prior=0.5, nodes=300):
    """Adds one effect under structure induction, and returns P(link | data)."""
    a, b, c, d = table
    values, weights = (
        [np.zeros(1)],
        [np.array([(1 - link_prior) * special.beta(a + c + 1, b + d + 1)])],
    )
    generators = (0, 1) if target is None else (target,)
    for generator in generators:
        wc, wa, hit, weight = link_grid((c, d, a, b) if generator else table, nodes)
        ratio = present * np.log(hit / wa) + absent * np.log1p(-wc)
        values.append((-ratio if generator else ratio).ravel())
        weights.append(weight.ravel() * link_prior / len(generators))
    weights = np.concatenate(weights)
    lattice.add(np.concatenate(values), weights)
    return weights[1:].sum() / weights.sum()


def elemental(table, prior, null_prior, preventive=False):
    """The log Bayes factor and the posterior means given a link, under any prior."""
    a, b, c, d = table
    x, w = unit_nodes(200)
    wc, wa, hit, weight = link_grid(table, 200, preventive)
    weight = weight * prior(wc, wa) / (np.outer(w, w) * prior(wc, wa)).sum()
    null = (likelihood(table, x, x) * null_prior(x)) @ w / (null_prior(x) @ w)
    rates, rate_weights = unit_nodes(120)
    rate_weights = rate_weights * stats.beta.pdf(rates, 1 + a + b, 1 + c + d)
    diagnostic = sum(
        share * rate * hit / (rate * hit + (1 - rate) * wa)
        for rate, share in zip(rates, rate_weights, strict=True)
    )
    figures = {"diagnostic": diagnostic, "predictive": hit, "strength": wc}
    if not preventive:
        figures |= {"responsibility": diagnostic * wc / hit, "attribution": wc / hit}
    means = {name: (weight * figure).sum() / weight.sum() for name, figure in figures.items()}
    return np.log(weight.sum() / null), means


def noisy_or_joint(priors, strengths, backgrounds, evidence, known):
    """{state: probability} and P(effect | state), by listing every state of the causes."""

    def chance(effect, state):
        failures = [1 - strengths[effect][c] for c, is_on in enumerate(state) if is_on]
        return 1 - (1 - backgrounds[effect]) * np.prod(failures)

    joint = {}
    for state in itertools.product((False, True), repeat=len(priors)):
        weight = np.prod([p if is_on else 1 - p for p, is_on in zip(priors, state, strict=True)])
        for effect, present in evidence:
            weight *= chance(effect, state) if present else 1 - chance(effect, state)
        joint[state] = weight * all(state[c] == is_on for c, is_on in known.items())
    total = sum(joint.values())
    return {state: weight / total for state, weight in joint.items()}, chance


def sharma_mittal(p, order, degree):
    p = p[p > 0]
    shannon = -p @ np.log(p)
    if order == 1:
        return shannon if degree == 1 else (1 - np.exp((1 - degree) * shannon)) / (degree - 1)
    if degree == 1:
        return np.log(np.sum(p**order)) / (1 - order)
    return (1 - np.sum(p**order) ** ((degree - 1) / (order - 1))) / (degree - 1)


def outcome_scores(before, likelihoods, order=2, degree=3, payoffs=None):
    """(probability, posterior, scores) for the effect present, then absent."""
    for chances in (likelihoods, 1 - likelihoods):
        probability = before @ chances
        if not probability:
            yield 0.0, None, {}
            continue
        after = before * chances / probability
        scores = {
            "information_gain": stats.entropy(before, base=2) - stats.entropy(after, base=2),
            "probability_gain": after.max() - before.max(),
            "kl_divergence": stats.entropy(after, before, base=2),
            "impact": np.abs(after - before).mean(),
            "sharma_mittal": sharma_mittal(before, order, degree)
            - sharma_mittal(after, order, degree),
        }
        if payoffs is not None:
            scores["utility_gain"] = (payoffs @ after).max() - (payoffs @ before).max()
        yield probability, after, scores
