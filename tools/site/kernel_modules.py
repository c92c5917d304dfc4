"""Takes the place of `lampline._kernel` on the site, where all its modules are in one library."""

import sys
from importlib.util import spec_from_file_location
from pathlib import Path


class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name.startswith(f"{__name__}."):
            return spec_from_file_location(name, Path(__file__).with_name("kernel.so"))
        return None


sys.meta_path.append(Finder)
