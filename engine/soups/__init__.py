"""Soup search: Catagolue's random soups, and a count of what they leave."""

from engine.soups.searcher import Searcher
from engine.soups.seeds import SYMMETRIES, check_symmetry, random_root, soup_of
from engine.soups.tally import Tally

__all__ = ["SYMMETRIES", "Searcher", "Tally", "check_symmetry", "random_root", "soup_of"]
