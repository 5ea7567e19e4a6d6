"""The timeline XML that Sportscode, Nacsport and LongoMatch import."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..broadcast.clips import Clip
from .elements import add


def sportscode(title: str, clips: list[Clip]) -> str:
    root = Element("file")
    instances = SubElement(root, "ALL_INSTANCES")
    for number, clip in enumerate(clips, 1):
        start, end = (f"{clip.lead + time:.3f}" for time in (clip.start, clip.end))
        instance = add(instances, "instance", ID=number, start=start, end=end, code=clip.kind)
        add(instance, "label", group="rank", text=clip.rank)
        add(instance, "label", group="score", text=f"{clip.score:.2f}")
        for group, text in clip.labels.items():
            add(instance, "label", group=group, text=text)
    indent(root)
    return tostring(root, "unicode", xml_declaration=True) + "\n"
