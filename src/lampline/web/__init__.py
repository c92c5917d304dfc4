"""The local web app: a small server around the Python API, and the page in `static/`."""
