// Every move waits here until the server has answered it. The queue is in localStorage, so it
// survives a closed tab; each item has an id, so the server takes a repeat only once.
const Outbox = (() => {
  const sender = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const keys = () => Kept.keys("out:");
  const items = () => keys().map(Kept.get).filter(Boolean);
  const tableOf = (url) => url.match(/^\/t\/\w+/)[0];
  let sending = false;
  let sent = 0;

  function add(item) {
    // Never before the last in the queue, even if the clock has been set back.
    const at = Math.max(Date.now(), (items().at(-1)?.at ?? 0) + 1);
    const key = `out:${at}:${sender}`;
    Kept.set(key, { ...item, key, at, sid: `${sender}.${at}.${++sent}`, table: facts().table });
    emit("outbox");
    flush();
  }

  async function flush() {
    if (sending) return;
    sending = true;
    try {
      while (keys().length && (await send(Kept.get(keys()[0]))));
    } finally {
      sending = false;
    }
  }

  async function send(item) {
    const body = new URLSearchParams([...item.fields, ["sid", item.sid]]);
    if (item.late || Date.now() - item.at > 2000) body.set("late", "1");
    if (item.token) body.set("csrf_token", item.token);
    const reply = await ask(item.url, { method: "POST", body, keepalive: true });
    if (!reply) {
      if (!item.late && item.closes && facts().url === item.url) Screen.recall(item.closes);
      if (Kept.get(item.key)) Kept.set(item.key, { ...item, late: true });
      return false;
    }
    const page = reply.status === 200 && item.cell ? null : parse(reply.html);
    // The cookie was lost. The reply has set a new one, and holds its token.
    const token = reply.status === 400 && !item.token && $("[name=csrf_token]", page)?.value;
    if (token) {
      Kept.set(item.key, { ...item, token });
      return true;
    }
    // The link was replaced. The move is held until this phone opens the table's new one.
    if (reply.status === 404 && !item.cell) Kept.set(`held:${item.table}:${item.at}`, item);
    if (facts().url === item.url && !Screen.navigating()) {
      await Screen.show(reply.html, item.cell ? "cell" : "move").catch(console.error);
    } else if (page) Screen.adopt(page);
    // Only now: a tab closed before this sends the item again, rather than leaving a draft behind.
    Kept.remove(item.key);
    emit("answered", { item, status: reply.status, page });
    emit("outbox");
    return true;
  }

  on("submit", (event) => {
    const { target: form, submitter } = event;
    if (!("move" in form.dataset)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const fields = [...new FormData(form)].filter(([name]) => form.id !== "sheet" || !name.startsWith("c-"));
    if (submitter?.name) fields.push([submitter.name, submitter.value]);
    if (!emit("tap", submitter ?? form)) return;
    const url = form.getAttribute("action");
    const what = JSON.stringify(fields.filter(([name]) => !/^(csrf_token|nonce)$/.test(name)));
    // A player who sees nothing happen taps again. Only a button that counts things means it.
    if (!submitter?.hasAttribute("data-counts") && items().some((item) => item.what === what)) {
      return emit("outbox", "again");
    }
    const closes = /then=table/.test(submitter?.value) && tableOf(url);
    add({ url, fields, what, closes });
  }, true);

  on("screen", () => {
    for (const key of Kept.keys(`held:${facts().table}:`)) {
      const item = Kept.get(key);
      const url = tableOf(facts().url) + item.url.slice(tableOf(item.url).length);
      Kept.set(item.key, { ...item, url, late: true, closes: false });
      Kept.remove(key);
    }
  });

  return { add, flush, items, size: () => keys().length, sent: () => sent };
})();
