"""Fails if a module is in an import circle. Imports under TYPE_CHECKING or inside a function count too."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("lampline", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in sorted(graph.modules)}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit("An import circle: " + " -> ".join(reversed(error.args[1])))
