"""Diagnosis of one case, and of a batch."""

from typing import Any

from likelier_schemas.answers import Density, InterpretedAnswer, Remark
from likelier_schemas.fields import (
    Choice,
    Either,
    Flag,
    Integer,
    List,
    Map,
    Nested,
    Number,
    Object,
    Pair,
    ReadLater,
    Share,
    Text,
)
from likelier_schemas.models import MODEL
from likelier_schemas.values import ALLOW_REPEATS, EVIDENCE, lexicon, probability

_PARTS = Choice(["steps", "value_of_information"], component="IncludedPart")
_CASE_ID = Either([Text(), Integer()], "Yours, handed back as it came.")
_CAUSE_KEYS, _CASE_KEYS = {"name", "effects", "prior"}, {"id", "evidence", "priors"}


class Cause(Object):
    name = Text()
    effects = Map(probability(), "The likelihood of each effect under this cause.")
    prior = probability("Causes without one share what is left equally.", optional=True)


def _are_causes(causes: list[Any]) -> bool:
    for cause in causes:
        if not (
            type(cause) is dict
            and type(cause.get("name")) is str
            and type(cause.get("effects")) is dict
            and cause.keys() <= _CAUSE_KEYS
        ):
            return False
    return True


class TableFields(Object):
    causes = List(
        Nested(Cause),
        "Exclusive and exhaustive. Send these, name a `table`, or upload one.",
        least=2,
        is_sound=_are_causes,
        optional=True,
    )
    table = Text("The name of a mounted table.", optional=True)
    priors = Map(probability(), "Priors by cause, for a mounted or uploaded table.", optional=True)
    normalize_priors = Flag("Treat the priors as relative weights.", default=False)
    unlisted = probability("The value of every cell that is not listed.", optional=True)
    lexicon = lexicon()
    allow_repeats = ALLOW_REPEATS


class Shortlists(Object):
    top_causes = Integer(
        "Keep the causes among the N most probable in any result.", 1, optional=True
    )
    top_queries = Integer("Keep the N best queries.", 0, optional=True)


class DiagnoseRequest(TableFields, Shortlists):
    evidence = EVIDENCE
    models = List(MODEL, "Answered in order.", 1, 50, default=({"name": "standard"},))
    include = List(_PARTS, most=10, default=("steps", "value_of_information"))


class Case(Object):
    id = _CASE_ID
    evidence = ReadLater(EVIDENCE)
    priors = Map(probability(), "Replaces all of the table's priors for this case.", optional=True)


def _are_cases(cases: list[Any]) -> bool:
    for case in cases:
        if not (
            type(case) is dict
            and type(case.get("id")) in (str, int)
            and "evidence" in case
            and (len(case) == 2 or (case.keys() == _CASE_KEYS and type(case["priors"]) is dict))
        ):
            return False
    return True


class BatchRequest(TableFields, Shortlists):
    cases = List(Nested(Case), is_sound=_are_cases)
    models = List(MODEL, "Answered in order.", 1, 50, default=({"name": "standard"},))
    include = List(_PARTS, most=10, default=())


class Belief(Object):
    posterior = Map(Share(), "The probability of each cause.")
    sd = Map(
        Number(), "Over readers (beta) or over parameters (structure_induction).", optional=True
    )
    interval = Map(
        Pair(Share()), "Equal-tailed (beta), or least and greatest (bounds).", optional=True
    )
    standard_error = Map(Number(), "Of a sampled posterior.", optional=True)
    density = Map(Nested(Density), optional=True)


class Step(Belief):
    effect = Text()
    present = Flag(nullable=True)
    evidence_probability = Share(
        "How expected this observation was, given the earlier ones. Null if it is unknown.",
        optional=True,
        nullable=True,
    )


class ModelParameters(Object):
    """The model's options as they were used."""

    delta = Number(optional=True)
    weighting = Text(optional=True)
    method = Choice(["exact", "monte_carlo"], optional=True)
    draws = Integer(optional=True)
    seed = Integer(optional=True)
    intervals = Flag(optional=True)
    level = Number(optional=True)
    density = Flag(optional=True)
    vague_priors = Flag(optional=True)
    sample_size = Either([Number(), Map(Number())], optional=True)
    target = Text(optional=True)
    link_prior = Share(optional=True)
    variant = Text(optional=True)
    weights = Map(Number(), optional=True)
    alpha = Share(optional=True)
    beta = Share(optional=True)


class ModelResult(Belief):
    model = Text()
    parameters = Nested(ModelParameters)
    ranking = List(Text(), "Most probable first; ties go in table order.")
    steps = List(Nested(Step), "The belief after each piece of evidence.", optional=True)
    weights = List(Share(), "The final temporal weight of each known observation.", optional=True)
    links = Map(Share(), "P(link | data) for each observed effect.", optional=True)


class Query(Object):
    effect = Text()
    information_gain = Number("The expected fall in entropy, in bits.", 0)
    probability_gain = Number("The expected rise in the chance of naming the right cause.", 0)


_QUERIES = List(
    Nested(Query), "Effects not yet asked, best first, by standard Bayes.", optional=True
)


class Diagnosis(InterpretedAnswer):
    results = List(Nested(ModelResult))
    value_of_information = _QUERIES
    priors = Map(Share())


class CaseResult(Object):
    """Has either `results` or `errors`."""

    id = _CASE_ID
    results = List(Nested(ModelResult), optional=True)
    value_of_information = _QUERIES
    errors = List(Nested(Remark), optional=True)


class BatchDiagnosis(InterpretedAnswer):
    cases = List(Nested(CaseResult))
