"""Every operation."""

from likelier.operations import examples, reference
from likelier.operations.batch import diagnose_batch, diagnose_batch_to_csv
from likelier.operations.common_effect import common_effect
from likelier.operations.diagnose import diagnose
from likelier.operations.information import value_of_information
from likelier.operations.operation import Operation
from likelier.operations.structure import structure_induction
from likelier_schemas import causal, information, service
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
    Operation("/v1/lexicons", "Reference", reference.list_lexicons, service.LexiconList),
    Operation("/v1/lexicons/{id}", "Reference", reference.get_lexicon, service.LexiconDetails),
    Operation("/v1/tables", "Reference", reference.list_tables, service.TableList),
    Operation("/v1/limits", "Reference", reference.get_limits, service.LimitList),
]
OPERATIONS = {operation.name: operation for operation in _OPERATIONS}
