"""NIST's certified least-squares problems, which are kept outside the project."""

import math

import pandas as pd

import lecture_lib as ll
from tests.support.oracle import ROOT

NIST = ROOT.parent / "shared" / "nist"
PROBLEMS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
PROBLEMS += [f"Wampler{i}" for i in range(1, 6)]


def correct_digits(certified):
    """The fewest correct digits in any coefficient, standard error or sigma. NIST gives 15."""
    data = pd.read_csv(NIST / certified["file"], dtype=str).map(float)  # parsed to the last bit
    terms = [f"I({term})" for term in certified["terms"] if term != "1"]
    fit = ll.lm(f"y ~ {int(certified['intercept'])} + {' + '.join(terms)}", data)
    truths = [*certified["estimates"], *certified["standard_errors"], certified["residual_sd"]]
    pairs = zip([*fit.coef, *fit.se, fit.sigma], map(float, truths), strict=True)
    errors = [abs(ours - truth) / (abs(truth) or 1) for ours, truth in pairs]
    assert all(map(math.isfinite, errors))
    return -math.log10(max(*errors, 1e-15))
