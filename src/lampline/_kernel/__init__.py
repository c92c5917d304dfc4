"""The compiled hot loops. Private: each module has a stub here and a file in kernel/bindings."""
