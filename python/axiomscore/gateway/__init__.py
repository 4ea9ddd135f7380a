"""The Py4J service that Java calls."""
