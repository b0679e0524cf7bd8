"""A request for each operation, as the contract shows them."""

from likelier.core.arrays import Json

_CHEMICALS = [
    {
        "name": "Altexon",
        "effects": {
            "fever": "almost always",
            "dizziness": "frequently",
            "headache": "occasionally",
            "vomiting": "infrequently",
        },
    },
    {
        "name": "Zyroxan",
        "effects": {
            "fever": "infrequently",
            "dizziness": "occasionally",
            "headache": "frequently",
            "vomiting": "almost always",
        },
    },
]

DIAGNOSE: Json = {
    "causes": _CHEMICALS,
    "evidence": ["fever", {"effect": "headache", "present": False}],
    "models": [
        "standard",
        {"name": "temporal", "delta": 1},
        "beta",
        {"name": "structure_induction", "sample_size": 20},
    ],
}
BATCH: Json = {
    "causes": _CHEMICALS,
    "cases": [
        {"id": "trial-1", "evidence": ["fever", "vomiting", "headache"]},
        {"id": "trial-2", "evidence": ["dizziness"], "priors": {"Zyroxan": "2/3"}},
    ],
}
INFORMATION: Json = {
    "causes": [
        {"name": "virus", "prior": 0.3, "effects": {"fever": 0.9, "nausea": "1/3"}},
        {"name": "no virus", "effects": {"fever": 0.4, "nausea": 0.1}},
    ],
    "payoffs": {"treat": {"virus": 10, "no virus": -5}, "wait": {"virus": 0, "no virus": 0}},
    "costs": {"fever": 0.5, "nausea": 1},
}
STRUCTURE: Json = {"with_cause": {"count": 6, "of": 20}, "without_cause": {"count": 2, "of": 20}}
COMMON_EFFECT: Json = {
    "causes": [
        {"name": "virus", "prior": 0.5, "effects": {"fever": 0.8, "rash": "sometimes"}},
        {"name": "bacteria", "prior": 0.5, "effects": {"fever": 0.6}},
    ],
    "evidence": ["fever"],
    "known": {"bacteria": True},
}
