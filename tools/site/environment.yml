# What tools/build_site.py runs. Emscripten and Python must be those that its Pyodide was built with.
name: lampline-site
channels: [conda-forge]
dependencies: [emscripten=4.0.9, python=3.13, nodejs, pip]
