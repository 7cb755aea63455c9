// A saved cell changes a few words and attributes of a big screen. Setting just those takes a
// fraction of a morph's time, which the next key would have to wait for.
// It returns false where the two trees differ in shape around a control: that is left to htmx.
function retouch(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName || shown.id !== fresh.id) return false;
  if (shown.isEqualNode(fresh) || shown.hasAttribute?.("hx-morph-skip")) return true;
  if (!shown.attributes) return (shown.data = fresh.data), true;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (!name.startsWith("data-htmx")) setAttribute(shown, name, fresh.getAttribute(name));
  }
  const [mine, theirs] = [shown.childNodes, fresh.childNodes];
  if (mine.length === theirs.length && [...mine].every((child, index) => retouch(child, theirs[index]))) return true;
  if ([shown, fresh].some((tree) => $("a, button, input, [tabindex]", tree))) return false;
  shown.replaceChildren(...theirs);
  return true;
}

// Null removes it. Even an equal value would have the browser look at its styles again.
function setAttribute(element, name, value) {
  if (element.getAttribute(name) === value) return;
  value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
}
