"""Empty: the Adafruit NeoPixel library imports it, and pins come from the board profile."""
