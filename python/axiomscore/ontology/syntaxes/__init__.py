"""One reader for each syntax. Each gives RDF triples and notes the prefixes it meets."""
