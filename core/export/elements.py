"""XML elements whose text stays text."""

import re
from xml.etree.ElementTree import Element, SubElement

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def add(parent: Element, tag: str, attributes: dict[str, str] | None = None, /, **children: object) -> Element:
    element = SubElement(parent, tag, attributes or {})
    for name, value in children.items():
        SubElement(element, name).text = NOT_XML.sub(" ", str(value))
    return element
