"""Interpreting, choosing and reviewing phrases, and explaining a diagnosis."""

from typing import Any

from likelier_schemas.answers import Answer, Density, InterpretedAnswer
from likelier_schemas.diagnose import DiagnoseRequest, Query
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
    Share,
    Text,
)
from likelier_schemas.values import LEXICON_CHOICE, lexicon, probability

_LANGUAGE = Choice(["en", "de"], default="en")
_LAY_READERS = ["everyday", "bocklisch-2012", "mosteller-youtz-1990"]


class InterpretRequest(Object):
    values = List(probability(), least=1)
    lexicon = Either([LEXICON_CHOICE], "By default `everyday`.", optional=True)
    lexicons = List(
        LEXICON_CHOICE, "Instead of `lexicon`: several, side by side.", 1, 20, optional=True
    )
    density = Flag(default=True)


class Distribution(Object):
    mean = Share()
    sd = Number()
    alpha = Number()
    beta = Number()


class Reading(Object):
    lexicon = Text()
    point = Share()
    distribution = Nested(Distribution, "Null for an exact number.", nullable=True)
    range = Pair(Share())
    quantiles = Map(Share(), "By the share of readers below.")
    density = Nested(Density, "Null if there is no spread to draw.", optional=True, nullable=True)


class InterpretedValue(Object):
    value = probability()
    readings = List(Nested(Reading), "One for each lexicon that can read the value.")


class InterpretedValues(Answer):
    values = List(Nested(InterpretedValue))


class ChooseRequest(Object):
    probability = probability()
    lexicon = lexicon()
    language = _LANGUAGE
    top = Integer("How many phrases to list.", 1, 1000, default=5)


class InDigits(Object):
    number = Text('As a percentage, such as "9%".')
    natural_frequency = Text('Such as "9 in 100".')


class ChosenPhrase(InDigits):
    """Its figures are the phrase's own."""

    phrase = Text()
    text = Text("The phrase with your number beside it, as it should be printed.")
    mean = Share()
    range = Pair(Share())
    negative = Flag("Whether it is negatively worded.")
    close = Flag("Whether its range holds the probability.")
    density = Number("Of readers at the probability. Null unless it ranks by that.", nullable=True)
    lexicon = Text()


class ChosenPhrases(InDigits, Answer):
    probability = Share()
    phrases = List(Nested(ChosenPhrase))


class ReviewRequest(Object):
    text = Text()
    lexicon = lexicon("What the writer means by the phrases.")
    readers = Either([LEXICON_CHOICE], "What readers take them for.", default=_LAY_READERS)


class Span(Object):
    text = Text("As it is written.")
    start = Integer("In Unicode code points, from 0.")
    end = Integer("Just past its last character.")


class Meaning(Object):
    lower = Share()
    mean = Share()
    upper = Share()
    lexicon = Text()


class PredictedReading(Object):
    lower = Share()
    best = Share()
    upper = Share()


class PredictedReadings(Object):
    """By Table 2 of Smithson et al. (2011)."""

    control = Nested(PredictedReading, "The words alone.")
    translation = Nested(PredictedReading, "With the IPCC's table to look up.")
    wide = Nested(PredictedReading, "With the IPCC's range in the sentence.")
    narrow = Nested(PredictedReading, "With a narrower range in the sentence.")


class Finding(Span):
    phrase = Text("In lower case, with any words that negate or modify it.")
    wording = Choice(["positive", "negative"])
    intended = Nested(Meaning, "Null if the writer's lexicon lacks this wording.", nullable=True)
    reading = Nested(Meaning, "Null if no readers were asked about it.", nullable=True)
    share_in_range = Share("Of readers, in the intended range. Null if either is.", nullable=True)
    flags = List(
        Choice(
            [
                "negated",
                "modified",
                "not_in_lexicon",
                "negative_wording",
                "double_negative",
                "no_number",
                "mostly_misread",
            ]
        )
    )
    positive_dual = Text("What to say of the opposite event. Null if there is none.", nullable=True)
    advice = List(Text(), "One for each flag.")
    predicted_readings = Nested(PredictedReadings, optional=True)


class Review(Answer):
    findings = List(Nested(Finding), "The phrases of the writer's lexicon, in the text's order.")
    other_phrases = List(Nested(Span), "Probability words that only other lexicons hold.")


class ImpreciseJudgment(Object):
    lower = probability()
    best = probability()
    upper = probability()


class JudgmentPair(Object):
    event = Nested(ImpreciseJudgment)
    complement = Nested(ImpreciseJudgment)


def _are_pairs(pairs: list[Any]) -> bool:
    ends, sides = {"lower", "best", "upper"}, {"event", "complement"}
    return all(
        type(pair) is dict
        and pair.keys() == sides
        and all(type(side) is dict and side.keys() == ends for side in pair.values())
        for pair in pairs
    )


class CoherenceRequest(Object):
    event = Nested(ImpreciseJudgment, optional=True)
    complement = Nested(ImpreciseJudgment, optional=True)
    pairs = List(Nested(JudgmentPair), "Instead: a sample.", 1, is_sound=_are_pairs, optional=True)
    lexicon = lexicon()


class Conjugacy(Object):
    """Sums of a judgment of the event and one of its complement. Each should be 1."""

    lower_upper = Number()
    best_best = Number()
    upper_lower = Number()


class PairCoherence(Object):
    superadditive = Flag("The lower probabilities sum to at most 1.")
    subadditive = Flag("The upper probabilities sum to at least 1.")
    lower_sum = Number()
    upper_sum = Number()
    conjugacy = Nested(Conjugacy)


class CoherenceSummary(Object):
    n = Integer()
    superadditive = Share("The share of pairs that are.")
    subadditive = Share("The share of pairs that are.")
    mean_conjugacy = Nested(Conjugacy)
    median_conjugacy = Nested(Conjugacy)


class Coherence(Answer):
    pairs = List(Nested(PairCoherence))
    summary = Nested(CoherenceSummary)


class ExplainRequest(DiagnoseRequest):
    language = _LANGUAGE


class People(InDigits):
    probability = Share()
    phrase = Text()
    count = Integer("For an icon array. Never 0 for what is possible; all counts add up.")
    count_is = Choice(["about", "fewer_than", "more_than"])


class ExplainedCause(People):
    cause = Text()
    interval = Pair(Share(), "How far the wording leaves it open.")


class OtherCauses(People):
    causes = Integer()


class WeighedFinding(Object):
    effect = Text()
    present = Flag()
    direction = Choice(["for", "against", "neither"], "The leading cause.")
    strength = Choice(["none", "weak", "moderate", "strong", "decisive"])
    likelihood_ratio = Number("How it moved the odds. Null if it left no rival.", nullable=True)


class Explanation(InterpretedAnswer):
    text = Text("Plain text, with a blank line between paragraphs.")
    denominator = Integer("Of every count.")
    causes = List(Nested(ExplainedCause), "The `top_causes` likeliest: 3 by default, 20 at most.")
    other_causes = Nested(OtherCauses, "Null if every cause is named.", nullable=True)
    findings = List(Nested(WeighedFinding))
    next_question = Nested(Query, "Null if none would help.", nullable=True)
