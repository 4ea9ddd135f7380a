"""From files to one knowledge base; its hierarchy, logic and concept similarity."""
