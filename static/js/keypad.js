// The on-screen keypad, and the way from one cell to the next. Nothing here waits for the network.
{
  let active = null;
  let leftAt = {};
  let slid = false;
  // From a tap on Undo or Result until its reply: which it was, and what the cells held.
  let awaited;
  const order = (input) => +input.parentNode.dataset.order;
  // Cells without an order, and orders without a cell, both drop out.
  const route = () => Cells.all().reduce((cells, input) => ((cells[order(input)] = input), cells), []).flat();
  const current = () => (active?.isConnected ? active : null);
  const firstBlank = () => route().find((input) => !input.value && !input.placeholder);
  // From a cell off the route, such as one that cards have filled, Next goes to the first blank.
  const following = () =>
    current() && order(active) >= 0 ? route().find((input) => order(input) > order(active)) : firstBlank();
  const held = () => Cells.all().map((input) => input.parentNode.dataset.points);
  const enter = (input) => input.focus({ preventScroll: true });
  const unring = () => $$("[data-ring]").forEach((input) => delete input.dataset.ring);

  // It changes when this phone picks a seat, whose own column then comes first.
  const layout = () => facts().table + Cells.all()[0]?.id;

  function label() {
    const next = $("#next");
    if (!next) return;
    const target = following();
    const texts = target ? [next.dataset.next, target.getAttribute("aria-label")] : [next.dataset.last, ""];
    [...next.children].forEach((part, index) => part.textContent === texts[index] || (part.textContent = texts[index]));
  }

  // A long sum spreads over its neighbours on the left while it is typed.
  function widen(input) {
    if (input.value.length < 4) return input.removeAttribute("style");
    const room = input.parentNode.getBoundingClientRect().right - 8;
    input.style.setProperty("--sum", `min(${1.3 * input.value.length}ch, ${room}px)`);
  }

  function press(key) {
    const input = current();
    if (!input) return route()[0]?.focus();
    if (document.activeElement !== input) input.focus();
    let { selectionStart: start, selectionEnd: end } = input;
    // A digit replaces a cell that has just been entered; plus and times go on from it.
    if ("+×".includes(key)) start = end;
    if (key === "⌫" && start === end) start = Math.max(0, end - 1);
    input.setRangeText({ "⌫": "", "−": "-" }[key] ?? key, start, end, "end");
    if (input.value.length > 3) requestAnimationFrame(() => (input.scrollLeft = input.scrollWidth));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // The ring is on the cell that the keys write in, even while the focus is elsewhere. Moving the
  // focus takes a slow phone as long as painting does, so it follows later, and never from a button.
  function aim(target) {
    const from = document.activeElement;
    unring();
    if (from !== target && Cells.isCell(from)) from.dataset.ring = "off";
    (active = target).dataset.ring = "on";
    target.scrollIntoView({ block: "nearest" });
    afterPaint(() => (active === target && !from.matches("button:focus-visible") ? enter(target) : label()));
  }

  function advance(go) {
    const target = following();
    if (target) return go(target);
    shield($("#next"));
    $("#result").click();
  }

  function hit(event) {
    const key = event.target.closest("#keypad button");
    if (!key) return;
    event.preventDefault();
    awaited = null;
    if (key.id === "next") advance(event.type === "touchend" ? aim : enter);
    else press(key.dataset.key);
    Pace.keyed(key.id !== "next");
  }

  // The keys must not take the focus from the cell.
  on("mousedown", (event) => event.target.closest("#keypad") && event.preventDefault());
  on("click", hit);
  // A finger counts as it lifts. A click comes later, and never while another thumb is down.
  on("touchend", (event) => !slid && event.cancelable && hit(event));
  on("pointerdown", () => (slid = false));
  on("pointercancel", () => (slid = true));
  // A tap selects the whole cell, as arriving by Next does, rather than placing a caret.
  on("mousedown", (event) => {
    if (!Cells.isCell(event.target)) return;
    event.preventDefault();
    event.target.focus();
    event.target.select();
  });
  on("keydown", (event) => {
    if (event.key !== "Enter" || !Cells.isCell(event.target)) return;
    event.preventDefault();
    if (!event.repeat) advance(enter);
  });
  on("focusin", ({ target }) => {
    if (!Cells.isCell(target)) return;
    awaited = null;
    unring();
    widen((active = target));
    label();
  });
  on("focusout", ({ target }) => target === active && (target.dataset.ring = "on"));
  on("tap", ({ detail: { id } }) => (awaited = /^(undo|result)$/.test(id) && { id, held: held() }));
  on("input", ({ target }) => Cells.isCell(target) && widen(target));
  on("screen", ({ detail: { isNew, cause } }) => {
    // The keys go on in the cell that Undo has changed, or in the first blank that stopped Result.
    if (awaited && cause === "move" && !isNew) {
      const changed = Cells.all()[held().findIndex((points, index) => points !== awaited.held[index])];
      const target = awaited.id === "undo" ? changed : firstBlank();
      if (target) aim(target);
    }
    awaited = awaited && cause !== "move" && !isNew && { ...awaited, held: held() };
    if (isNew) {
      const returning = leftAt.sheet === layout() && route().find(({ id }) => id === leftAt.id);
      active = null;
      unring();
      (returning || firstBlank())?.focus();
    }
    label();
  });
  on("leaving", () => {
    if (current()) leftAt = { sheet: layout(), id: active.id };
  });
}
