"""Answers by repetition: simulated studies, the bootstrap and permutation tests."""
