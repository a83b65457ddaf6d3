"""A token bucket, for every limit that is a rate."""


class Budget:
    __slots__ = ("_burst", "_left", "_rate", "_then")

    def __init__(self, limit: tuple[float, float], now: float) -> None:
        """`limit` is how much may be spent per second, and in a burst."""
        self._rate, self._burst = limit
        self._left = self._burst
        self._then = now

    def spend(self, amount: float, now: float) -> bool:
        """Take `amount` if that much is left."""
        left = self._left + (now - self._then) * self._rate
        if left > self._burst:
            left = self._burst
        self._then = now
        enough = amount <= left
        self._left = left - amount if enough else left
        return enough
