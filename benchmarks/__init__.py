"""Timings beside real peers. Run them all with `python -m benchmarks`."""
