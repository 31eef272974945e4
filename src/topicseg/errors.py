"""The one error that topicseg raises on purpose."""


class TopicsegError(ValueError):
    """Bad input or a bad request. The message names the cause and, where one exists, the remedy."""
