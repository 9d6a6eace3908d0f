"""The `lecture-lib` command."""
