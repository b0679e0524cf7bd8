"""Asks the most informative question until one cause is likely enough, then explains the result.

It needs only the standard library. The patient here has a headache and is vomiting.
"""

import json
import os
from pathlib import Path
from urllib.request import urlopen

URL = os.environ.get("LIKELIER_URL", "http://127.0.0.1:8000")
PATIENT = {"headache", "vomiting"}


def call(path, request):
    with urlopen(f"{URL}/v1/{path}", json.dumps(request).encode()) as response:
        return json.load(response)


causes = json.loads(Path(__file__).with_name("diagnose.json").read_text())["causes"]
case = {"causes": causes, "evidence": []}
while True:
    answer = call("diagnose", case)
    if max(answer["results"][0]["posterior"].values()) > 0.95 or not answer["value_of_information"]:
        break
    effect = answer["value_of_information"][0]["effect"]
    print(f"{effect}? {'yes' if effect in PATIENT else 'no'}")
    case["evidence"].append({"effect": effect, "present": effect in PATIENT})
print(call("explain", case)["text"])
