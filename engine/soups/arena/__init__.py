"""The fast way to run soups: a fixed arena of small tiles, for isotropic rules of two states."""
