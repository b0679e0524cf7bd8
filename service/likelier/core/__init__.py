"""Tables, evidence, priors, errors and limits: what every other layer speaks of."""
