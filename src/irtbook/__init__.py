"""Item response theory lessons and reports in which every quoted number is checked.

`import irtbook` gives every name that an analysis needs. `__init__.pyi` lists these names. Each is
imported when it is first used, so importing the package does not load NumPy or pandas.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
