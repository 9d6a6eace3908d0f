"""From estimates to statements about the truth: intervals, tests and diagnostics."""
