"""Builds the board on a real ESP32. The profiles differ only in their pins, which `Settings` holds."""

import select
import sys
import time

import machine
from neopixel import NeoPixel

from .drivers.board import Board
from .drivers.console import Console
from .settings import Settings


def build(settings: Settings) -> Board:
    stdin_poller = select.poll()
    stdin_poller.register(sys.stdin, select.POLLIN)
    serial = Console(sys.stdin.buffer, sys.stdout.buffer, stdin_poller, time)
    return Board(settings, machine, time, serial, NeoPixel)
