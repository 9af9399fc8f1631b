"""Reading what a figure shows."""

import itertools

from matplotlib.text import Text


def drawn_texts(figure):
    """The texts that are really drawn; matplotlib keeps spare tick labels that are not."""
    figure.draw_without_rendering()
    seen, draw = [], Text.draw
    Text.draw = lambda text, renderer: seen.append(text) or draw(text, renderer)
    try:
        figure.draw_without_rendering()
    finally:
        Text.draw = draw
    return [text for text in dict.fromkeys(seen) if text.get_visible() and text.get_text().strip()]


def words(drawing):
    return " ".join(
        " ".join(t.get_text() for t in drawn_texts(drawing.get_figure(root=True))).split()
    )


def collisions(figure):
    boxes = [
        (text.get_text(), text.get_window_extent().padded(-0.75)) for text in drawn_texts(figure)
    ]
    outside = [
        (text, "the edge") for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4
    ]
    return outside + [
        (a, b) for (a, x), (b, y) in itertools.combinations(boxes, 2) if x.overlaps(y)
    ]


def images(figure):
    return [image.get_array().filled(float("nan")) for ax in figure.axes for image in ax.images]
