"""Large files of N-Triples, read in columns, in pieces that any number of workers can share."""
