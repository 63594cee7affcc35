"""An evaluation as text for a terminal, and as a page."""

from typing import Any

from ...annotation.writers import escape_controls
from ...pages import render
from ..report import markdown_table
from ..scoring import SPAN_LAYERS
from .analysis import Table
from .evaluating import Evaluation

# These have too many labels to list one by one.
UNLISTED = ("lemmas", "morphs")
# The plot's corners within the picture.
LEFT, RIGHT, TOP, BOTTOM = 45, 530, 30, 190


def summary(evaluation: Evaluation) -> Table:
    rows = []
    for layer in evaluation.layers:
        measure = "F1" if layer.name in SPAN_LAYERS else "accuracy"
        rows.append([f"{layer.name}, {measure}", str(layer.score), f"{layer.items:,}"])
        rows += [[f"- {name}", str(score), f"{n:,}"] for name, (score, n) in layer.rows.items()]
    return ["Layer", "Score (95% interval)", "Gold items"], rows


def as_text(evaluation: Evaluation) -> str:
    parts = [markdown_table(*x.label_table()) for x in evaluation.layers if x.name not in UNLISTED]
    if evaluation.disputes:
        lines = [
            f"{d.example.place}: {d.gold} -> {d.predicted} ({d.confidence:.3f}): "
            f"{d.example.before} [{d.example.word}] {d.example.after}\n"
            for d in evaluation.disputes
        ]
        parts.append("".join(["Gold tags that the model disputes most firmly:\n", *lines]))
    parts.append(markdown_table(*summary(evaluation)))
    parts += [f"note: {note}\n" for note in evaluation.notes]
    return "\n".join(map(escape_controls, "\n".join(parts).split("\n")))


def as_page(evaluation: Evaluation) -> str:
    return render(
        "report",
        title=evaluation.title,
        notes=evaluation.notes,
        summary=summary(evaluation),
        layers=[layer for layer in evaluation.layers if layer.name not in UNLISTED],
        disputes=evaluation.disputes,
        curve=evaluation.curve and _plot(evaluation.curve),
    )


def _plot(curve: dict[str, Any]) -> dict[str, Any] | None:
    if len(curve["points"]) < 2:
        return None
    amounts, scores = zip(*curve["points"], strict=True)

    def place(value: float, values: tuple[float, ...], start: int, end: int) -> int:
        return round(
            start + (end - start) * (value - min(values)) / max(max(values) - min(values), 1)
        )

    points = [
        (place(amount, amounts, LEFT, RIGHT), place(score, scores, BOTTOM, TOP), amount, score)
        for amount, score in curve["points"]
    ]
    return {"title": curve["title"], "points": points}
