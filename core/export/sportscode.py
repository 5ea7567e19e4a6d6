"""The timeline XML that Sportscode, Nacsport and LongoMatch import."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..broadcast.clips import Clip


def sportscode(title: str, clips: list[Clip]) -> str:
    root = Element("file")
    instances = SubElement(root, "ALL_INSTANCES")
    for number, clip in enumerate(clips, 1):
        start, end = (f"{clip.lead + time:.3f}" for time in (clip.start, clip.end))
        instance = _add(instances, "instance", ID=number, start=start, end=end, code=clip.kind)
        _add(instance, "label", group="rank", text=clip.rank)
        _add(instance, "label", group="score", text=f"{clip.score:.2f}")
    indent(root)
    return tostring(root, "unicode", xml_declaration=True) + "\n"


def _add(parent: Element, tag: str, **children: object) -> Element:
    element = SubElement(parent, tag)
    for name, value in children.items():
        SubElement(element, name).text = str(value)
    return element
