"""The README's chart, as SVG: warm calls and frame work side by side, and cold start below."""

from collections.abc import Mapping
from html import escape

from . import cold, warm
from .bench import HOSTS, IL2CPP, MONO_ALONE, OWN_SUBJECTS, ZMETA, Sample
from .report import show

WIDTH, HEIGHT, MARGIN = 900, 880, 24
WARM_TOP, WARM_BOTTOM, COLD_TOP = 76, 682, 712
OURS, FLOOR = "#0969da", "#8c959f"
PEERS = ("#e08a1e", "#8250df", "#1a7f37", "#cf222e")
INK, FAINT_INK = "#1f2328", "#59636e"

# By subject. A subject that has no colour is not drawn.
Colours = Mapping[str, str]


def text(x: float, y: float, words: str, size: int = 12, **style: str) -> str:
    """`y` is the middle of the line."""
    attributes = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in style.items())
    position = f'x="{x:.1f}" y="{y + size * 0.35:.1f}"'
    return f'<text {position} font-size="{size}"{attributes}>{escape(words)}</text>'


def bar(
    x: float, y: float, length: float, thickness: float, colour: str, label: str, size: int = 11
) -> str:
    """`y` is the middle of the bar."""
    length = max(length, 1.5)
    return (
        f'<rect x="{x:.1f}" y="{y - thickness / 2:.1f}" width="{length:.1f}" '
        f'height="{thickness:.1f}" fill="{colour}"/>{text(x + length + 5, y, label, size)}'
    )


def leads(costs: Mapping[str, float]) -> str:
    ratios = [
        f"{cost / costs[ZMETA]:.{0 if cost >= 10 * costs[ZMETA] else 1}f}× as fast as {name}"
        for name, cost in costs.items()
        if name not in OWN_SUBJECTS
    ]
    return ", ".join(ratios)


def legend(colours: Colours, host: str) -> list[str]:
    parts = [text(MARGIN, 32, f"On {HOSTS[host]}", 20, font_weight="bold")]
    x = WIDTH - MARGIN
    for name, colour in reversed(list(colours.items())):
        x -= 34 + 7 * len(name)
        parts.append(bar(x, 32, 12, 12, colour, name, 13))
    return parts


def warm_panel(
    left: float, title: str, subjects: Mapping[str, Sample], colours: Colours
) -> list[str]:
    bars_left, longest_bar, top = left + 108, 270, WARM_TOP + 36
    means = {name: warm.mean(times) for name, times in subjects.items()}
    cases = warm.crossings(subjects[ZMETA])
    scale = longest_bar / max(times[case] for times in subjects.values() for case in cases)
    step = (WARM_BOTTOM - top) / len(cases)
    thickness = min(12, (step - 6) / len(subjects))
    parts = [
        text(left, WARM_TOP, f"{title}, ns", 16, font_weight="bold"),
        text(left, WARM_TOP + 20, leads(means), fill=OURS),
    ]
    for row, case in enumerate(cases):
        middle = top + (row + 0.5) * step
        label = case.replace("csharp_to_lua", "C# to Lua").replace("_", " ")
        parts.append(text(bars_left - 8, middle, label, text_anchor="end"))
        for place, (name, times) in enumerate(subjects.items()):
            y, ns = middle + (place - (len(subjects) - 1) / 2) * thickness, times[case]
            parts.append(bar(bars_left, y, ns * scale, thickness - 1, colours[name], f"{ns:,.0f}"))
    return parts


def cold_panel(totals: cold.Samples, colours: Colours) -> list[str]:
    steps = cold.steps(totals)
    width = (WIDTH - 2 * MARGIN) / len(steps)
    parts = [text(MARGIN, COLD_TOP, "Cold start, ms", 16, font_weight="bold")]
    for column, (title, all_times) in enumerate(steps.items()):
        left = MARGIN + column * width
        times = {name: ms for name, ms in all_times.items() if name in colours}
        scale, step = (width - 130) / max(times.values()), min(20, 66 / len(times))
        parts += [
            text(left, COLD_TOP + 26, title, 13, font_weight="bold"),
            text(left, COLD_TOP + 44, leads(times), fill=OURS),
        ]
        for row, (name, ms) in enumerate(times.items()):
            y = COLD_TOP + 66 + row * step
            parts.append(bar(left, y, ms * scale, step * 0.7, colours[name], f"{show(ms)} {name}"))
    return parts


def draw(
    calls: Mapping[str, Sample],
    frame: Mapping[str, Sample],
    totals: cold.Samples,
    host: str,
    machine: str,
) -> str:
    peers = [name for name in calls if name != ZMETA]
    colours = {ZMETA: OURS} | {name: PEERS[n % len(PEERS)] for n, name in enumerate(peers)}
    notes = ["Shorter is faster. The ratios of warm calls and frame work are geometric means."]
    if lacking := [name for name in peers if name not in frame]:
        notes.append(f"The frame work is in the xLua dialect, which {lacking[0]} lacks.")
    if host != IL2CPP and peers:
        notes.append("Much of a C# peer's cold start is Mono compiling it.")
    footer = [f"Measured on {machine}."]
    if untimed := [name for name in peers if "environment_ms" not in totals["touch"][name]]:
        footer.insert(0, f"{untimed[0]} creates its environment while the runtime starts.")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" fill="{INK}">',
        "<title>The time of warm calls, of a frame's work and of a cold start</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff"/>',
        *legend(colours, host),
        *warm_panel(MARGIN, warm.CALLS.title, calls, colours),
        *warm_panel(WIDTH / 2 + 8, warm.FRAME.title, frame, colours),
        *cold_panel(totals, colours | {MONO_ALONE: FLOOR}),
        text(MARGIN, HEIGHT - 34, " ".join(notes), 11, fill=FAINT_INK),
        text(MARGIN, HEIGHT - 18, " ".join(footer), 11, fill=FAINT_INK),
        "</svg>\n",
    ]
    return "\n".join(parts)
