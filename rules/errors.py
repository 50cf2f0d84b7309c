"""The one error for input that cannot be read. Input that breaks a rule is a Refusal instead."""


class Unreadable(ValueError):
    """Input that cannot be understood. The message names the cause and is fit to show."""
