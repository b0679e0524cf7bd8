"""Every operation."""

from likelier.operations import examples, phrases, reference
from likelier.operations.batch import diagnose_batch
from likelier.operations.batch_csv import diagnose_batch_to_csv
from likelier.operations.common_effect import common_effect
from likelier.operations.diagnose import diagnose
from likelier.operations.explain import explain
from likelier.operations.files import list_columns, read_table_file
from likelier.operations.fit_judgments import fit_clusters, fit_judgments
from likelier.operations.fit_lexicon import fit_lexicon
from likelier.operations.fit_regression import fit_beta_regression
from likelier.operations.information import value_of_information
from likelier.operations.operation import Operation
from likelier.operations.structure import structure_induction
from likelier_schemas import causal, files, fitting, information, service, words
from likelier_schemas import diagnose as diagnosis

_OPERATIONS = [
    Operation(
        "/v1/diagnose",
        "Diagnosis",
        diagnose,
        diagnosis.Diagnosis,
        diagnosis.DiagnoseRequest,
        examples.DIAGNOSE,
        upload="table",
    ),
    Operation(
        "/v1/diagnose/batch",
        "Diagnosis",
        diagnose_batch,
        diagnosis.BatchDiagnosis,
        diagnosis.BatchRequest,
        examples.BATCH,
        upload="table",
        run_to_csv=diagnose_batch_to_csv,
    ),
    Operation(
        "/v1/value-of-information",
        "Diagnosis",
        value_of_information,
        information.InformationValue,
        information.InformationRequest,
        examples.INFORMATION,
        upload="table",
    ),
    Operation(
        "/v1/structure-induction",
        "Causal models",
        structure_induction,
        causal.StructureInduction,
        causal.StructureInductionRequest,
        examples.STRUCTURE,
    ),
    Operation(
        "/v1/common-effect",
        "Causal models",
        common_effect,
        causal.CommonEffect,
        causal.CommonEffectRequest,
        examples.COMMON_EFFECT,
    ),
    Operation(
        "/v1/phrases/interpret",
        "Words",
        phrases.interpret_phrases,
        words.InterpretedValues,
        words.InterpretRequest,
        examples.INTERPRET,
    ),
    Operation(
        "/v1/phrases/choose",
        "Words",
        phrases.choose_phrase,
        words.ChosenPhrases,
        words.ChooseRequest,
        examples.CHOOSE,
    ),
    Operation(
        "/v1/phrases/review",
        "Words",
        phrases.review_text,
        words.Review,
        words.ReviewRequest,
        examples.REVIEW,
    ),
    Operation(
        "/v1/phrases/coherence",
        "Words",
        phrases.check_coherence,
        words.Coherence,
        words.CoherenceRequest,
        examples.COHERENCE,
    ),
    Operation(
        "/v1/explain", "Words", explain, words.Explanation, words.ExplainRequest, examples.EXPLAIN
    ),
    Operation(
        "/v1/fit/judgments",
        "Fitting",
        fit_judgments,
        fitting.JudgmentFits,
        fitting.JudgmentsRequest,
        examples.JUDGMENTS,
        upload="data",
    ),
    Operation(
        "/v1/fit/clusters",
        "Fitting",
        fit_clusters,
        fitting.Clusters,
        fitting.JudgmentsRequest,
        examples.JUDGMENTS,
        upload="data",
    ),
    Operation(
        "/v1/fit/beta-regression",
        "Fitting",
        fit_beta_regression,
        fitting.Regression,
        fitting.RegressionRequest,
        examples.REGRESSION,
        upload="data",
    ),
    Operation(
        "/v1/fit/lexicon",
        "Fitting",
        fit_lexicon,
        fitting.FittedLexicon,
        fitting.LexiconRequest,
        examples.LEXICON,
        upload="data",
    ),
    Operation(
        "/v1/tables/read",
        "Files",
        read_table_file,
        files.TableContents,
        files.TableFileRequest,
        examples.TABLE_FILE,
        upload="table",
    ),
    Operation(
        "/v1/fit/columns",
        "Files",
        list_columns,
        files.ColumnList,
        files.FileRequest,
        examples.STUDY_FILE,
        upload="data",
    ),
    Operation("/v1/lexicons", "Reference", reference.list_lexicons, service.LexiconList),
    Operation("/v1/lexicons/{id}", "Reference", reference.get_lexicon, service.LexiconDetails),
    Operation("/v1/tables", "Reference", reference.list_tables, service.TableList),
    Operation("/v1/limits", "Reference", reference.get_limits, service.LimitList),
]
OPERATIONS = {operation.name: operation for operation in _OPERATIONS}
