"""The stick's parts at register and byte level. They share no constant with the drivers that they test."""


class Misuse(BaseException):
    """The firmware did what a datasheet forbids, or leaves undefined. It may not catch this."""
