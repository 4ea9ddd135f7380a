"""From files to one ontology; its hierarchy, logic and concept similarity."""
