"""A batch against the same cases one request at a time."""

import orjson

from benchmarks import workloads
from benchmarks.harness import race, ratio_heading, ratio_row


def run(bench):
    ratio_heading("Batches of 10,000 three-step cases")
    for effects, work, goal in (
        (4, "2 × 4, whose 24 sequences recur", 100),
        (60, "2 × 60, nearly all different", 100),
    ):
        request = {"causes": workloads.causes_of(workloads.words(2, effects)), "include": []}
        cases = workloads.cases(10_000, effects)
        singles = [
            bench.client.call("diagnose", request | {"evidence": c["evidence"]}) for c in cases
        ]
        as_json, as_csv = (
            bench.client.call("diagnose/batch", request | {"cases": cases}, accept)
            for accept in ("application/json", "text/csv")
        )
        answers = []
        [apart] = race(lambda: answers.extend(send() for send in singles), rounds=1)  # noqa: B023
        together = [case["results"] for case in orjson.loads(as_json())["cases"]]
        same = together == [orjson.loads(answer)["results"] for answer in answers]
        in_json, in_csv = race(as_json, as_csv)
        ratio_row(work, "One at a time", in_json, apart, goal, "identical" if same else "DIFFERENT")
        ratio_row("The same, answered in CSV", "One at a time", in_csv, apart)
