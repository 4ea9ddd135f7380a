"""Drawing an evaluation. Needs the `plot` extra."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from axiomscore.errors import AxiomScoreError
from axiomscore.files.inputs import PathLike
from axiomscore.files.outputs import atomic_write
from axiomscore.prediction.evaluation import FOLDS, Evaluation

_FORMATS = ("png", "svg", "pdf")


class Plot:
    """Checks at once that it can be drawn, so that no long evaluation is lost."""

    def __init__(self, path: PathLike) -> None:
        self._path, self._format = path, Path(path).suffix.lower()[1:]
        if self._format not in _FORMATS:
            raise AxiomScoreError(f"a plot's name must end in .{', .'.join(_FORMATS)}", path)
        try:
            from matplotlib.figure import Figure
        except ImportError as error:
            raise AxiomScoreError("plots need matplotlib: pip install matplotlib") from error
        self._figure = Figure(layout="constrained")

    def draw(self, curves: Sequence[Mapping[float, Sequence[Evaluation]]]) -> None:
        """A row for each type, from its evaluations at each share of the training axioms."""
        self._figure.set_size_inches(10, 4 * len(curves))
        rows = self._figure.subplots(len(curves), 2, squeeze=False)
        for (left, right), curve in zip(rows, curves, strict=True):
            _predicted_against_true(left, curve[1.0][0])
            _learning_curve(right, curve)
        with atomic_write(self._path) as stream:
            self._figure.savefig(stream, format=self._format, dpi=120)


def _predicted_against_true(axes: Any, result: Evaluation) -> None:
    axes.plot(result.kind.score_range, result.kind.score_range, color="grey", linewidth=1)
    axes.scatter(result.truth, result.predicted, s=10, alpha=0.35, linewidths=0)
    title = f"{result.kind}, {result.method}: RMSE {result.rmse:.3f}"
    axes.set(title=title, xlabel="true score", ylabel="predicted score, held out")


def _learning_curve(axes: Any, curve: Mapping[float, Sequence[Evaluation]]) -> None:
    sizes = [share * len(curve[share][0].truth) * (1 - 1 / FOLDS) for share in curve]
    for results in zip(*curve.values(), strict=False):
        axes.plot(sizes, [result.rmse for result in results], marker="o", label=results[0].method)
    axes.set(title="Learning curve", xlabel="training axioms", ylabel="RMSE", ylim=(0, None))
    axes.legend()
