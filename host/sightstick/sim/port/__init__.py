"""What stands in for MicroPython's ESP32 port. It runs on the firmware's side, so on MicroPython too."""
