"""`make bench`: the evidence in docs/fairness.md, which also gives the method."""
