"""POST /v1/diagnose/batch: distinct cases of one length are computed together."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import orjson

from likelier.core.arrays import Json
from likelier.core.errors import Remark, RequestError
from likelier.core.evidence import UNKNOWN, Evidence
from likelier.core.limits import Lever
from likelier.core.names import factorize
from likelier.core.priors import Priors
from likelier.information.queries import plan_queries
from likelier.models.inquiry import Choice, Inquiry
from likelier.models.registry import choose
from likelier.operations.context import Context
from likelier.operations.diagnose import open_queries, zero_counts_rule_out
from likelier.operations.knowledge import Knowledge, dead_end, inquire, read_knowledge
from likelier.operations.operation import validated
from likelier.operations.results import Results, plan_models, plan_results, run_models
from likelier_schemas.values import EVIDENCE

_COLUMNS = "id,model,step,effect,cause,posterior,sd,lower,upper,error".split(",")
_CASES = Lever("/cases", "Send fewer cases at a time.")
_NUMBERS_A_GROUP = 2**20
_ERRORS_A_CASE = 5
_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")


@dataclass
class _Batch:
    knowledge: Knowledge
    # For each case, its place among the distinct ones.
    kinds: list[int]
    # For each distinct case: its evidence, and its response fields or its errors.
    evidence: dict[int, Evidence]
    outcomes: list[Json | list[Remark]]


def diagnose_batch(request: Json, context: Context) -> Json:
    """Diagnose many cases.

    One table, and many sequences of evidence. A case with bad evidence gets its own errors and
    does not sink the others. Send `Accept: text/csv` for one row for each case, model and cause.
    """
    batch = _solve(request, context)
    outcomes = map(batch.outcomes.__getitem__, batch.kinds)
    cases = [
        {"id": case["id"], **outcome}
        if isinstance(outcome, dict)
        else {"id": case["id"], "errors": [error.as_json() for error in _placed(outcome, place)]}
        for place, (case, outcome) in enumerate(zip(request["cases"], outcomes, strict=True))
    ]
    return {"cases": cases, "interpretations": batch.knowledge.vocabulary.interpretations()}


def diagnose_batch_to_csv(request: Json, context: Context) -> str:
    include = [part for part in request["include"] if part == "steps"]
    batch = _solve({**request, "include": include}, context, repeats_names=True)
    effects = batch.knowledge.table.effects.spellings
    lines = _Lines()
    tails = [
        list(map(lines.of, _rows(outcome, batch.evidence[kind], effects)))
        if isinstance(outcome, dict)
        else []
        for kind, outcome in enumerate(batch.outcomes)
    ]
    ids = [case["id"] for case in request["cases"]]
    parts = [lines.of(_COLUMNS)]
    for place, (case_id, kind) in enumerate(zip(ids, batch.kinds, strict=True)):
        outcome = batch.outcomes[kind]
        if isinstance(outcome, dict):
            head = lines.of((_as_text(case_id), "")).removesuffix("\r\n")
            parts.append(head + head.join(tails[kind]))
        else:
            faults = " ".join(
                f"{e.code} at {e.pointer}: {e.detail}" for e in _placed(outcome, place)
            )
            parts.append(lines.of((_as_text(case_id), *[""] * 8, faults)))
    return "".join(parts)


class _Lines:
    """CSV lines as strings, so that cases with the same answer can share them."""

    def __init__(self) -> None:
        self.of = csv.writer(self).writerow

    def write(self, line: str) -> str:
        return line


def _rows(outcome: Json, evidence: Evidence, effects: list[str]) -> Iterator[tuple[Any, ...]]:
    for result in outcome["results"]:
        beliefs = result.get("steps") or [result]
        for step, belief in enumerate(beliefs, len(evidence.effects) + 1 - len(beliefs)):
            effect = _as_text(effects[evidence.effects[step - 1]]) if step else ""
            sds, intervals = belief.get("sd", {}), belief.get("interval", {})
            for cause, posterior in belief["posterior"].items():
                spread = sds.get(cause), *intervals.get(cause, (None, None))
                yield result["model"], step, effect, _as_text(cause), posterior, *spread, None


def _as_text(cell: str | int) -> str | int:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _placed(errors: list[Remark], place: int) -> list[Remark]:
    return [replace(error, pointer=f"/cases/{place}{error.pointer}") for error in errors]


def _solve(request: Json, context: Context, repeats_names: bool = False) -> _Batch:
    cases, budget = request["cases"], context.budget
    budget.limits.check("cases", len(cases), "/cases")
    knowledge = read_knowledge(request, context)
    choices = choose(request["models"], len(knowledge.table.causes))
    # Decoding frees the kilobytes of spare room that each of these bytes objects has.
    keys = [orjson.dumps((case["evidence"], case.get("priors"))).decode() for case in cases]
    distinct, kinds = factorize(keys)
    samples = list(dict(zip(keys, cases, strict=True)).values())
    batch = _Batch(knowledge, kinds.tolist(), {}, [[]] * len(distinct))
    every_step, top = "steps" in request["include"], request.get("top_causes")
    lengths = np.array([len(c["evidence"]) if type(c["evidence"]) is list else 0 for c in samples])
    beliefs = len(cases) + int(lengths[kinds].sum() if every_step else 0)
    causes = knowledge.table.causes
    plan_results(budget, causes, choices, beliefs + len(cases), top)
    if repeats_names:
        longest = max((len(str(case["id"])) for case in cases), default=0)
        rows = beliefs * len(choices) * min(len(causes), (top or len(causes)) * len(choices))
        budget.plan_response(_CASES, rows, longest + knowledge.table.effects.longest_bytes - 24)
    own_priors = sum(len(case["priors"]) + 3 for case in samples if "priors" in case)
    size = int(lengths.sum() + len(samples)) * len(causes)
    seconds = lengths.sum() * 5e-7 + own_priors * 4e-6 + len(samples) * (3e-5 if top else 5e-6)
    budget.plan(_CASES, seconds + size * 2e-8, size * 48)
    if "value_of_information" in request["include"]:
        plan_queries(knowledge.table, request.get("top_queries"), budget, len(cases))
    groups = list(_inquiries(batch, samples, choices, every_step, context))
    for members, inquiry in groups:
        traces = run_models(inquiry, choices)
        context.warnings += [warning for trace in traces for warning in trace.warnings]
        evidence = [batch.evidence[kind] for kind in members]
        results = Results(inquiry, choices, traces, top).of_cases(evidence)
        for case, kind in enumerate(members):
            batch.outcomes[kind] = outcome = {"results": results[case]}
            if "value_of_information" in request["include"]:
                queries = open_queries(request, inquiry, case, evidence[case], context)
                outcome["value_of_information"] = queries
    return batch


def _inquiries(
    batch: _Batch, samples: list[Json], choices: list[Choice], every_step: bool, context: Context
) -> Iterator[tuple[list[int], Inquiry]]:
    """The sound cases in planned groups. The others get their errors."""
    table = batch.knowledge.table
    for length, members in _read_cases(batch, samples, context).items():
        stride = max(_NUMBERS_A_GROUP // ((length + 1) * len(table.causes)), 1)
        for start in range(0, len(members), stride):
            group = members[start : start + stride]
            kinds = [kind for kind, _ in group]
            cases = [(batch.evidence[kind], priors) for kind, priors in group]
            inquiry = inquire(table, cases, every_step, context)
            dead_ends = inquiry.dead_ends(zero_counts_rule_out(choices))
            for case, observation in dead_ends.items():
                batch.outcomes[kinds[case]] = [dead_end(cases[case][0], observation)]
            if dead_ends:
                alive = np.setdiff1d(np.arange(len(kinds)), list(dead_ends))
                kinds, inquiry = [kinds[case] for case in alive], inquiry.take(alive)
            if kinds:
                plan_models(inquiry, choices)
                yield kinds, inquiry


def _read_cases(
    batch: _Batch, samples: list[Json], context: Context
) -> dict[int, list[tuple[int, Priors]]]:
    """The readable cases with their priors, by their number of known observations."""
    knowledge, misses, warned = batch.knowledge, 0, len(context.warnings)
    by_length = defaultdict(list)
    for kind, case in enumerate(samples):
        try:
            items = validated(EVIDENCE.read, case["evidence"], "/evidence")
            batch.evidence[kind] = evidence = knowledge.evidence(items, context, misses)
            priors = knowledge.priors_from(case["priors"]) if "priors" in case else knowledge.priors
        except RequestError as error:
            batch.outcomes[kind] = error.errors[:_ERRORS_A_CASE]
            misses += len(error.errors)
            context.budget.plan(_CASES, len(error.errors) * 1e-5)
        else:
            by_length[len(items) - evidence.states.count(UNKNOWN)].append((kind, priors))
    context.warnings[warned:] = [replace(w, pointer="/cases") for w in context.warnings[warned:]]
    return by_length
