// Which cell the keys write in, and the way from one to the next.
const Cursor = (() => {
  let active = null;
  let leftAt = {};
  // Only the reply to Undo or Result tells where the keys go on, so until then they wait.
  let awaited;
  let patience;
  let blanksNotice;
  const waitingKeys = [];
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

  function advance(touched) {
    const target = following();
    if (target) return touched ? aim(target) : enter(target);
    shield($("#next"));
    $("#result").click();
  }

  // The cell for a key, focused. With none yet, the key only picks the first.
  function cell() {
    const input = current();
    if (document.activeElement !== input) (input ?? route()[0])?.focus();
    return input;
  }

  const whenPlaced = (key) => (awaited ? waitingKeys.push(key) : key());

  function release() {
    awaited = null;
    clearTimeout(patience);
    waitingKeys.splice(0).forEach(whenPlaced);
  }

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
    if (!event.repeat) advance();
  });
  on("focusin", ({ target }) => {
    if (!Cells.isCell(target)) return;
    if (!waitingKeys.length) release();
    unring();
    active = target;
    label();
  });
  on("focusout", ({ target }) => target === active && (target.dataset.ring = "on"));
  on("tap", ({ detail: { id }, defaultPrevented }) => {
    if (!/^(undo|result)$/.test(id) || defaultPrevented || !$("body:not(.offline) #sheet")) return;
    awaited = { id, held: held() };
    clearTimeout(patience);
    patience = setTimeout(release, 1500);
  });
  on("answered", ({ detail: { item, status } }) => {
    if (item.cell) return blanksNotice?.remove();
    const changed = () => Cells.all()[held().findIndex((points, index) => points !== awaited.held[index])];
    const target = awaited && (awaited.id === "undo" ? status === 200 && changed() : firstBlank());
    if (target) aim(target);
    blanksNotice = awaited?.id === "result" ? $("#notices > :not([data-cell])") : null;
    release();
  });
  on("screen", ({ detail: { isNew, cause } }) => {
    if (awaited && cause !== "move") awaited.held = held();
    if (isNew) {
      waitingKeys.length = 0;
      release();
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

  return { advance, cell, whenPlaced };
})();
