"""Styles and scripts; a package so that importlib.resources finds them."""
