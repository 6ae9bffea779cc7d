"""The mathematics of gradient descent, on numpy alone."""
