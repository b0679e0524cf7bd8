"""Requests that many tests start from."""

# The likelihoods of A to D under X. Under Y they run the other way.
EXPERIMENTS = {
    1: (0.88, 0.66, 0.29, 0.19),
    2: (0.75, 0.70, 0.33, 0.08),
    3: (0.88, 0.70, 0.29, 0.08),
}
WORDS = ("almost always", "frequently", "occasionally", "infrequently")
BAYESIAN_MODELS = [
    "standard",
    {"name": "temporal", "delta": 1},
    "beta",
    {"name": "beta", "method": "monte_carlo"},
    {"name": "structure_induction", "sample_size": 20},
    "bounds",
]


def experiment(values=WORDS, evidence=None):
    causes = [
        {"name": name, "effects": dict(zip("ABCD", values[::order], strict=True))}
        for name, order in (("X", 1), ("Y", -1))
    ]
    return {"causes": causes} | ({} if evidence is None else {"evidence": list(evidence)})


def table(*rows, priors=(), **fields):
    """Effects e0, e1, ... under causes A, B, ...; by default every effect is present."""
    causes = [
        {"name": chr(65 + c), "effects": {f"e{e}": row[c] for e, row in enumerate(rows)}}
        for c in range(len(rows[0]))
    ]
    for cause, prior in zip(causes, priors, strict=False):
        if prior is not None:
            cause["prior"] = prior
    return {"causes": causes, "evidence": [f"e{e}" for e in range(len(rows))], **fields}


def seen(*observations):
    """Evidence from (effect number, present) pairs."""
    return [{"effect": f"e{effect}", "present": present} for effect, present in observations]


def absent(effect):
    return {"effect": effect, "present": False}


def counts(count, of):
    return {"count": count, "of": of}


def beta(alpha, beta):
    return {"alpha": alpha, "beta": beta}
