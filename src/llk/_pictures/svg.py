"""A picture as SVG."""

from html import escape

from .shapes import Picture, Polyline, Rectangle, Shape, Text, Titled


def as_svg(picture: Picture) -> str:
    width, height, paper, shapes = picture
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="{paper}"/>',
        *map(_element, shapes),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _element(shape: Shape) -> str:
    match shape:
        case Titled(title, shapes):
            return f"<g><title>{escape(title)}</title>{''.join(map(_element, shapes))}</g>"
        case Rectangle((x, y), width, height, radius, fill, edge, thickness, role):
            stroke = f' stroke="{edge}" stroke-width="{thickness}"' if edge else ""
            named = f' class="{role}"' if role else ""
            return (
                f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width}" '
                f'height="{height}" rx="{radius}" fill="{fill}"{stroke}{named}/>'
            )
        case Text((x, y), text, size, colour, centred):
            anchor = "" if centred else ' text-anchor="start"'
            style = f'font-size="{size}" fill="{colour}"{anchor}'
            return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'
        case Polyline(points, colour, thickness, opacity):
            return (
                f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" fill="none" '
                f'stroke="{colour}" stroke-width="{thickness}" stroke-opacity="{opacity}" '
                'stroke-linejoin="round" stroke-linecap="round"/>'
            )
