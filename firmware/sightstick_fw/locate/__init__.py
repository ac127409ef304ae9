"""Where the stick stands and points: samples -> attitude -> shots -> fix.

Level vectors are complex numbers, x + iy. On MicroPython a complex product costs what a float one does;
but there a float has no `.real`, and a complex no `.conjugate()`.
"""
