"""Correct digits on NIST's certified problems."""

import json

from tests.support.nist import NIST, correct_digits


def run():
    if not NIST.exists():
        print("\nNIST's problems are not in ../shared/nist, so accuracy was not measured.")
        return
    problems = json.loads((NIST / "certified.json").read_bytes())
    print("\nFewest correct digits in any coefficient, standard error or σ̂\n")
    print(f"| {' | '.join(problems)} |\n|{'--:|' * len(problems)}")
    print(f"| {' | '.join(f'{correct_digits(p):.1f}' for p in problems.values())} |")
