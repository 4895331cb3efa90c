"""The processes behind `turnlog serve`."""
