"""Time and memory at ten times each size."""

from benchmarks import workloads
from benchmarks.harness import Client, heading, megabytes, milliseconds, race, row


def _beta(size, causes=2, steps=3):
    cells = workloads.words(causes, steps * size)
    evidence = workloads.observations(steps * size)
    return (
        "diagnose",
        {"causes": workloads.causes_of(cells), "evidence": evidence, "models": ["beta"]},
        {},
    )


def _structure(size):
    samples = {"count": 600 * size, "of": 2000 * size}, {"count": 200 * size, "of": 2000 * size}
    return (
        "structure-induction",
        dict(zip(("with_cause", "without_cause"), samples, strict=True)),
        {},
    )


def _sent(size):
    causes = workloads.causes_of(workloads.numbers(200 * size, 500))
    return "diagnose", {"causes": causes, "evidence": workloads.observations(20)}, {}


def _sparse(size):
    rows = workloads.knowledge_base(1900 * size, 8000, 95_000 * size)
    return "diagnose", workloads.signs_request(rows), {"table": workloads.long_csv(rows)}


def _batch(size):
    causes = workloads.causes_of(workloads.words(2, 60))
    return "diagnose/batch", {"causes": causes, "cases": workloads.cases(10_000 * size, 60)}, {}


def _delta(size):
    request, _ = workloads.judgments(300 * size, 20_000 * size)
    data = workloads.rows_as_csv(request.pop("data"))
    return "fit/judgments", request | {"by": ["subject"], "models": ["temporal"]}, {"data": data}


def _adjustment(size):
    request, _ = workloads.judgments(30 * size, 1080 * size)
    return "fit/judgments", request | {"aggregate": True, "models": ["belief_adjustment"]}, {}


def _regression(size):
    data = workloads.estimates(223 * size)
    return "fit/beta-regression", workloads.REGRESSION | {"group": "subj"}, {"data": data}


def _review(size):
    return (
        "phrases/review",
        {"text": workloads.LEAFLET * 600 * size, "lexicon": ["eu-side-effects", "ipcc"]},
        {},
    )


WORK = {
    "Beta Bayes, 2 causes, 3 steps": _beta,
    "Beta Bayes, 5 causes, 5 steps": lambda size: _beta(size, 5, 5),
    "Structure induction, 4,000 cases": _structure,
    "200 causes × 500 effects, sent": _sent,
    "A sparse table of 95,000 cells, uploaded": _sparse,
    "A batch of 10,000 cases": _batch,
    "δ for 300 subjects, as CSV": _delta,
    "Belief adjustment, 1,080 rows": _adjustment,
    "Mixed beta regression, 4,014 rows": _regression,
    "Review of 100 kB": _review,
}


def run(bench):
    heading("Ten times the size", "Work", "ms", "At 10×, ms", "Growth", "Extra MB", "At 10×, MB")
    for work, build in WORK.items():
        server = bench.processes.service()
        client, times, peaks = Client(server), [], []
        client.call("diagnose", _beta(1)[1])()
        idle = megabytes(server.workers()[0], "VmHWM")
        for size in (1, 10):
            path, request, files = build(size)
            times += race(client.call(path, request, **files), rounds=3)
            peaks.append(f"{megabytes(server.workers()[0], 'VmHWM') - idle:.0f}")
        row(work, *map(milliseconds, times), f"{times[1] / times[0]:.1f}×", *peaks)
        server.kill()
