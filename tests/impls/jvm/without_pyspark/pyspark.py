"""Hides an installed pyspark from the launcher: this one is no package, and has no jars."""
