"""The one error that users see."""


class SightstickError(Exception):
    """A fault that the user can mend. The message names the file, the place and the cause."""
