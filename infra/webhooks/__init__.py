"""Sending a webhook's HTTP request, to checked addresses only."""
