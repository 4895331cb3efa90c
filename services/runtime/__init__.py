"""What commands and queries both stand on: loading, caching and appending streams, jobs and processes."""
