"""Plausibilities learned from the schema alone, for classes without individuals or scores."""

from axiomscore.prediction.schema.fit import fit_schema

__all__ = ["fit_schema"]
