"""A picture as SVG. Needs no other package."""

from base64 import b64encode
from html import escape

from puzzlecore.picture.shapes import (
    ASCENT,
    FONTS,
    Circle,
    Label,
    Line,
    Picture,
    Rectangle,
    Shape,
    has_area,
)


def document(picture: Picture) -> str:
    """One self-contained <svg> element: a file by itself, or a part of an HTML page."""
    w, h, caption, background = picture.window
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{w}" height="{h}" viewBox="0 0 {w} {h}" '
        f'font-family="{", ".join(FONTS)}, sans-serif" font-weight="bold">',
        f"<title>{escape(caption)}</title>",
        f'<rect width="{w}" height="{h}" fill="{background}"/>',
        *filter(None, map(_element, picture.shapes)),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _element(shape: Shape) -> str:
    if not has_area(shape):
        return ""
    if isinstance(shape, Line):
        x1, y1, x2, y2 = shape.ends()
        return f'<path d="M{x1} {y1}L{x2} {y2}" {_stroke(shape)}/>'
    if isinstance(shape, Rectangle):
        inset, paint = _paint(shape, min(shape.w, shape.h) / 2)
        corner = f'x="{shape.x + inset}" y="{shape.y + inset}"'
        return (
            f'<rect {corner} width="{shape.w - 2 * inset}" height="{shape.h - 2 * inset}" {paint}/>'
        )
    if isinstance(shape, Circle):
        inset, paint = _paint(shape, shape.r)
        return f'<circle cx="{shape.x}" cy="{shape.y}" r="{shape.r - inset}" {paint}/>'
    if isinstance(shape, Label):
        style = (
            f' stroke="{shape.color}" stroke-width="{shape.size / 25}"' * shape.bold
            + ' font-style="italic"' * shape.italic
            + ' text-decoration="underline"' * shape.underline
        )
        return (
            f'<text x="{shape.x}" y="{shape.y + round(shape.size * ASCENT)}" xml:space="preserve" '
            f'font-size="{shape.size}" fill="{shape.color}"{style}>{escape(shape.text)}</text>'
        )
    image = shape.image
    return (
        f'<image x="{shape.x}" y="{shape.y}" width="{image.w}" height="{image.h}" '
        f'xlink:href="data:image/{image.format};base64,{b64encode(image.data).decode()}"/>'
    )


def _stroke(shape: Line | Rectangle | Circle) -> str:
    return f'fill="none" stroke="{shape.color}" stroke-width="{shape.width}"'


def _paint(shape: Rectangle | Circle, depth: float) -> tuple[float, str]:
    """SVG centres an outline on the edge; ours grows inward, so the edge moves in by half."""
    if 0 < shape.width < depth:
        return shape.width / 2, _stroke(shape)
    return 0, f'fill="{shape.color}"'
