"""The exceptions beyond Python's own."""


class CloudError(ValueError):
    """A file or an array cannot be read or scored as a cloud. `file` is its name."""

    __module__ = "pointgrade"

    def __init__(self, message: str, file: str | None = None) -> None:
        super().__init__(message)
        self.file = file


class ModelError(ValueError):
    """A model cannot be read, or does not apply to the pair."""

    __module__ = "pointgrade"
