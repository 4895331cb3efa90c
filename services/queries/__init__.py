"""Every answer that a caller can get. `visibility.py` decides what each viewer may see."""
