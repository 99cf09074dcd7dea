"""One line of the benchmark's table."""

from dataclasses import dataclass

HEADING = "| Work | Ours | Baseline | Ours ÷ baseline | Target | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Result:
    work: str
    ours: float
    baseline: float
    # The most that ours may be, as a multiple of the baseline.
    target: float
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.ours / self.baseline
        figures = [
            f"{value:,.{0 if value >= 10 else 1}f} {self.unit}" for value in (self.ours, self.baseline)
        ]
        cells = [
            self.work,
            *figures,
            f"{ratio:.2f}",
            f"{self.target:.2f}",
            "yes" if ratio <= self.target else "**no**",
        ]
        return f"| {' | '.join(cells)} |"
