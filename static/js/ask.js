// A request for a screen. One that is slow is reported at once, but given time to finish.
async function ask(url, options) {
  const limit = new AbortController();
  const slow = setTimeout(() => emit("network", false), 1500);
  const dead = setTimeout(() => limit.abort(), 6000);
  try {
    const headers = { "HX-Request": "true", ...options.headers };
    const reply = await fetch(url, { ...options, headers, signal: limit.signal });
    const html = await reply.text();
    await Pace.lull();
    // A proxy answers for a server that is down, and a full disk may be mended.
    const later = reply.status === 429 || reply.status > 500;
    emit("network", !later || $("#cause", parse(html))?.textContent || false);
    return later ? null : { status: reply.status, html };
  } catch {
    emit("network", false);
    return null;
  } finally {
    clearTimeout(slow);
    clearTimeout(dead);
  }
}
