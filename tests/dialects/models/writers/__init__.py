"""Writers of random valid models, by family of ops. Importing them registers them."""

from . import arithmetic, control, layers, layout, runtime, selection, shape_programs, windows

__all__ = ["arithmetic", "control", "layers", "layout", "runtime", "selection", "shape_programs", "windows"]
