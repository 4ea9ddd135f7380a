"""The default method: a ridge regression over the hierarchy, corrected by a few trees."""
