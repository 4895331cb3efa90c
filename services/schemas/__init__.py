"""The JSON that callers send, and the settings that they also get back."""
