"""The JSON of answers, and the pure functions that make it. A field that is not named here is not shown."""
