"""Decides who a name means. Every way of bringing in a name goes through `Matcher`."""

from tournaments.rules.matching.matcher import Matcher
from tournaments.rules.matching.terms import Check, Doubt, Known, Match, Reading, Wanted, id_of

__all__ = ["Check", "Doubt", "Known", "Match", "Matcher", "Reading", "Wanted", "id_of"]
