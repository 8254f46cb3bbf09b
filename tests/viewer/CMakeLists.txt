# The viewer, and what it alone asks of the library.
sward_add_test(undo test-support)
