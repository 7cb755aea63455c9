"""What the Content Security Policy would block, found without a browser."""

from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser


def elements(tree):
    """Those in a <template> too, however deep."""
    yield from tree.css("*")
    for fragment in tree.template_fragments():
        yield from elements(fragment)


def inline_or_foreign(html):
    """The elements that the policy would block."""
    return [
        tag.html
        for tag in elements(LexborHTMLParser(html))
        if tag.tag == "style"
        or (tag.tag == "script" and not tag.attrs.sget("src").startswith("/"))
        or any(name == "style" or name.startswith("on") for name in tag.attrs)
        or urlsplit(tag.attrs.sget("src"))[:2] != ("", "")
    ]
