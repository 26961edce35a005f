"""The rules of Hearts as Numba functions over one position record."""
