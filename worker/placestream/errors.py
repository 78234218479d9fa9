"""The error that the command line shows as one line, without a traceback."""


class PlacestreamError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the fix."""
