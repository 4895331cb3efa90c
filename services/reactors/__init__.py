"""Job handlers: what follows from events, with no request to cause it."""
