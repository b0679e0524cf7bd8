"""Prints simulated-study.csv: Experiment 1's design, answered by simulated people.

Nobody took part. Each simulated subject is temporal Bayes with a known δ, plus noise, on the
paper's 11-point scale. More of them show recency when only the latest symptom is on screen.
"""

import math
import random

UNDER_ALTEXON = {"fever": 0.8811, "dizziness": 0.6611, "headache": 0.2892, "vomiting": 0.1852}
SYMPTOMS = dict(zip("ABCD", UNDER_ALTEXON, strict=True))
MIRROR = str.maketrans("ABCD", "DCBA")
SEQUENCES = ["ADC", "DAC", "BCA", "CBA", "ACD", "CAD"]
DELTAS = {
    "all symptoms": [-0.6] * 5 + [0] * 9 + [1.2],
    "single symptom": [-0.6] * 2 + [0] * 5 + [1.2] * 8,
}


def log_ratio(letter):
    """For Zyroxan, whose likelihoods are Altexon's in reverse."""
    mirror = letter.translate(MIRROR)
    return math.log(UNDER_ALTEXON[SYMPTOMS[mirror]] / UNDER_ALTEXON[SYMPTOMS[letter]])


noise = random.Random(1)
people = [(condition, delta) for condition, deltas in DELTAS.items() for delta in deltas]
print("subject,condition,true_delta,trial,step,effect,judgment")
for subject, (condition, delta) in enumerate(people, 1):
    for trial, sequence in enumerate(SEQUENCES + [s.translate(MIRROR) for s in SEQUENCES], 1):
        for step in (1, 2, 3):
            seen = sequence[:step][:: -1 if delta > 0 else 1]
            odds = sum(math.exp(-abs(delta) * far) * log_ratio(x) for far, x in enumerate(seen))
            belief = 1 / (1 + math.exp(-odds)) + noise.gauss(0, 0.06)
            judgment = 10 * min(max(round(10 * belief), 0), 10)
            effect = SYMPTOMS[sequence[step - 1]]
            print(f"sim{subject:02},{condition},{delta},{trial},{step},{effect},{judgment}")
