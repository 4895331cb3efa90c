"""Shared by commands and queries: loading, caching and appending streams, jobs and processes."""
