"""Helpers that several test files share. The benchmarks use the browser's too."""
