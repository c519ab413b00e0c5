"""`python -m catspec` is the `catspec` command."""

from catspec.programs import run_catspec

run_catspec()
