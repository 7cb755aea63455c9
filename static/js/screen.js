// What happens around every swap: the address, Back, notices, focus and announcements.
// Scripts hold no rule and no score. They tell each other things through events on `document`:
// "leaving" before another screen, "screen" after any swap, and "tap" when the player acts.
const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, listener, capture) => document.addEventListener(name, listener, capture);
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
const facts = () => $(".screen").dataset;

const Screen = (() => {
  const visited = new Map();
  let shownUrl = facts().url;
  let said = [];
  let quietPop = null;
  let navigation = null;

  const sayings = () => $$("[data-say]").map((element) => element.textContent.trim());
  const identity = (screen) => screen.id + screen.dataset.table;

  function snapshot() {
    const copy = $(".screen").cloneNode(true);
    $("#notices", copy).replaceChildren();
    for (const tapped of $$(".htmx-request", copy)) tapped.classList.remove("htmx-request");
    return copy.outerHTML;
  }

  function announce() {
    const now = sayings();
    const fresh = now.filter((text) => !said.includes(text));
    if (fresh.length || !now.length) $("#say").textContent = fresh.join("\n");
    said = now;
  }

  // Notices live outside the morph, so that an update from another phone neither hides nor revives one.
  function adopt(root) {
    const fresh = $("#fresh", root);
    if (!fresh) return;
    $("#notices").append(...$$(".notice:not([data-cell])", fresh));
    if (root === document) fresh.remove();
  }

  // Going back to where a panel was opened from undoes that step of the history, so Back stays short.
  async function settleAddress(url, push) {
    await quietPop?.done;
    const from = history.state?.from;
    const here = location.pathname + location.search;
    if (url === here) return;
    if (url === from) {
      const pop = (quietPop = {});
      pop.done = new Promise((resolve) => {
        pop.resolve = resolve;
        setTimeout(resolve, 500);
      }).then(() => (quietPop = null));
      history.back();
    } else if (push) history.pushState({ from: here }, "", url);
    else history.replaceState({ from }, "", url);
  }

  function arrived(cause, isNew, push) {
    const { url, title } = facts();
    if (document.title !== title) document.title = title;
    if (cause !== "load" && $(".screen").id !== "s-error") settleAddress(url, push);
    adopt(document);
    if (isNew) {
      const before = visited.get(url);
      if (before?.id === $(".screen").id) $("main").scrollTop = before.scroll;
      said = cause === "load" ? sayings() : [];
    }
    if (!isNew && url !== shownUrl && push) $("main").scrollTop = 0;
    shownUrl = url;
    announce();
    const lost = document.activeElement === document.body;
    if (cause !== "load" && (isNew || (lost && cause !== "live"))) $("h1")?.focus({ preventScroll: true });
    if (isNew) $("[data-focus]")?.focus();
    if (isNew || cause !== "live") $("[data-in-view]")?.scrollIntoView({ block: "nearest" });
    emit("screen", { cause, isNew });
  }

  on("htmx:before:swap", (event) => {
    const { ctx, tasks } = event.detail;
    const next = $(".screen", tasks[0].fragment);
    if (!next) return event.preventDefault();
    ctx.isNew = identity(next) !== identity($(".screen"));
    ctx.wasPanel = "panel" in facts() && "panel" in next.dataset;
    if (!ctx.isNew) return;
    if (!emit("leaving", ctx.cause)) return event.preventDefault();
    // Kept so that, without the server, a panel can still be closed.
    const html = facts().table && !("panel" in facts()) && snapshot();
    visited.set(shownUrl, { html, id: $(".screen").id, scroll: $("main").scrollTop });
    Object.assign(tasks[0].swapSpec, { style: "innerHTML", settle: 0 });
  });

  on("htmx:after:swap", ({ detail: { ctx } }) => {
    const push = !ctx.cause && ctx.leads && !ctx.wasPanel;
    arrived(ctx.cause ?? "link", ctx.isNew, push);
  });

  on("htmx:before:request", ({ detail: { ctx } }) => {
    navigation = ctx;
    const source = ctx.sourceElement;
    ctx.leads = source.matches("a:not([data-replace])");
    emit("tap", source);
  });
  on("htmx:finally:request", ({ detail: { ctx } }) => {
    if (navigation === ctx) navigation = null;
  });
  on("htmx:error", ({ detail: { ctx } }) => {
    if (!ctx) return;
    emit("network", false);
    if (ctx.request.method === "GET" && !recall(ctx.request.action)) {
      settleAddress(shownUrl, true);
    }
  });

  async function show(html, cause) {
    const fresh = $("#sheet") && $(".screen", parse(html));
    const same = fresh && identity(fresh) === identity($(".screen"));
    if (same && retouch($(".screen"), fresh)) return arrived(cause);
    return htmx.swap({ text: html, target: $("#app"), sourceElement: $("#app"), swap: "innerMorph", cause });
  }

  function recall(url) {
    const html = visited.get(url)?.html;
    if (html) show(html, "back");
    return html;
  }

  addEventListener("popstate", () => {
    if (quietPop) quietPop.resolve();
    else {
      const request = { target: "#app", swap: "innerMorph", cause: "back" };
      htmx.ajax("GET", location.pathname + location.search, request);
    }
  });

  on("tap", () => $$("#notices > :not([data-cell])").forEach((notice) => notice.remove()));
  on("click", ({ target }) => {
    if (!target.closest("[data-dismiss]")) return;
    const notice = target.closest(".notice");
    emit("dismissed", notice);
    notice.remove();
  });
  // A game opened from the history goes back to that page of it.
  on("click", ({ target }) => {
    const from = history.state?.from;
    if (from?.startsWith("/history")) target.closest('[data-table] .bar a[href="/"]')?.setAttribute("href", from);
  }, true);
  // It is `main` that scrolls, so the keys for scrolling must reach it.
  on("keydown", ({ key, target }) => {
    if (/^(Page|Arrow|Home|End| )/.test(key) && target.matches("body, h1")) $("main").focus();
  });
  on("DOMContentLoaded", () => arrived("load", true));

  return { show, adopt, recall, navigating: () => navigation };
})();
