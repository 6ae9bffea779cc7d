"""Speed, measured beside an ordinary Dash app in the same run: `python -m bench`."""
