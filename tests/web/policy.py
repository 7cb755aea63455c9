"""What the Content Security Policy would block, found without a browser."""

from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser


def inline_or_foreign(html):
    """The elements that the policy would block, those in a <template> too."""
    document = LexborHTMLParser(html)
    return [
        tag.html
        for part in (document, *document.template_fragments())
        for tag in part.css("*")
        if tag.tag == "style"
        or (tag.tag == "script" and not tag.attrs.sget("src").startswith("/"))
        or any(name == "style" or name.startswith("on") for name in tag.attrs)
        or urlsplit(tag.attrs.sget("src"))[:2] != ("", "")
    ]
