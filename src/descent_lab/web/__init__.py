"""The Dash app and its serving."""
