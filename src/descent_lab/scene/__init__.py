"""From a request of the page to everything that the page draws."""
