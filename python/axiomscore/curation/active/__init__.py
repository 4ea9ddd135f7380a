"""Active learning: asking the questions whose answers teach the most."""
