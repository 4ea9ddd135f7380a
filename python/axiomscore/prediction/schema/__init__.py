"""Plausibilities learned from the schema alone, for classes without individuals or scores."""
