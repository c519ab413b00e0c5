"""Checks a lakehouse catalog from Python, by running the `catspec` command.

report = catspec.check(catalog, calls=2000)
assert report.ok, report.text
"""

from catspec.checking import check
from catspec.report import CouldNotCheckError, Report

__all__ = ["CouldNotCheckError", "Report", "check"]
