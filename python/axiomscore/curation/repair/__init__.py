"""What is likeliest to be wrong in each clash, and the deletions that end them all."""
