#!/bin/sh
# Experiment 1's predictions for two of its sequences, as CSV, from an uploaded table.
curl --silent --show-error --fail-with-body "${LIKELIER_URL:-http://127.0.0.1:8000}/v1/diagnose/batch" \
  -H 'Accept: text/csv' \
  -F "table=@$(dirname "$0")/tables/chemicals.csv" \
  --form-string 'request={
    "cases": [{"id": "ADC", "evidence": ["fever", "vomiting", "headache"]},
              {"id": "ACD", "evidence": ["fever", "headache", "vomiting"]}],
    "include": ["steps"]}'
