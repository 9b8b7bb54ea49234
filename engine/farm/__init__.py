"""A census of many soups: sharing them among processes or machines, and reporting the result."""
