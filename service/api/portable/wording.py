"""Saying in words what a flat model no longer says by its shape."""

from collections.abc import Iterable, Sequence

from cardledger.domain.shapes import Json


def about_union(about: str, members: Iterable[tuple[str, Json]]) -> str:
    """Lists the members, each with its fields."""
    lines = []
    for tag, member in members:
        if tag:
            fields = [name for name, it in member["properties"].items() if it.get("const") != tag]
            having = f" ({', '.join(fields)})" if fields else ""
            lines.append(f"- `{tag}`{having}: {member.get('description', '')}".rstrip(": "))
    return "\n".join([about, "", *lines])


def about_field(descriptions: Sequence[tuple[str, str]], values: Iterable[object]) -> str:
    """Each description comes with its member's tag. `values` are those of a closed set."""
    tags: dict[str, list[str]] = {}
    for tag, description in descriptions:
        if description:
            tags.setdefault(description, []).append(tag)
    sentences = [
        f"In {_listed(its_tags)}: {description}" if len(tags) > 1 else description
        for description, its_tags in tags.items()
    ]
    if listed := _listed(values):
        sentences.append(f"So far: {listed}.")
    return " ".join(sentences)


def _listed(values: Iterable[object]) -> str:
    return ", ".join(dict.fromkeys(f"`{value}`" for value in values))
