"""Bundled data sets and the reading of users' tables."""
