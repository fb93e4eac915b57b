"""What can go wrong with a log."""


class FightlogError(Exception):
    """The base of every error that fightlog raises on purpose. Its text is meant for people."""


class LogError(FightlogError):
    """A log cannot be read or written."""


class LogDamaged(LogError):
    """Stored data is not what was written. `entry` is the first bad entry, where known."""

    def __init__(self, message: str, entry: int | None = None) -> None:
        super().__init__(message)
        self.entry = entry

    @classmethod
    def at(cls, entry: int | None, problem: str) -> "LogDamaged":
        """Damage that leaves the entries before it sound."""
        where = f" at entry #{entry}" if entry else ""
        advice = "`fightlog recover LOG -o NEW` saves what is sound."
        return cls(f"The log is damaged{where}: {problem}. {advice}", entry)


class LogTooNew(LogError):
    """A later release wrote this log."""


class PackError(FightlogError):
    """A pack is missing, clashes or has raised. The text names it."""


class PackWarning(UserWarning):
    """A log was opened without a pack that it names, or with another version of it."""


class Conflict(FightlogError):
    """Someone else appended first. Nothing was written."""

    def __init__(self, expected: int, last: int) -> None:
        super().__init__(f"The log has moved on from #{expected} to #{last}. Look again, then declare.")
        self.expected = expected
        self.last = last
