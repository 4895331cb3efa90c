"""Commands, queries, reactors, and the ways in: HTTP, the site and the command line."""
