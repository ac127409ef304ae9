"""What the player sees: text on the OLED and colours on the strip."""
