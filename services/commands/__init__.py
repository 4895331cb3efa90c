"""Everything that changes something, with a module for each thing that can be changed."""
