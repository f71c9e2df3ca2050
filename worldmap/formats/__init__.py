"""Files in and out."""

from ._files import FormatError
from .sweeps import read_sweep

__all__ = ["FormatError", "read_sweep"]
