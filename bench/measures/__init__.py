"""One module for each measure. Each has `measure(testbed)`, which gives its findings."""
