// The on-screen keypad, and the way from one cell to the next. Nothing here waits for the network.
{
  let active = null;
  let leftAt = {};
  const order = (input) => +input.parentNode.dataset.order;
  const route = () => Cells.all().filter((input) => order(input) >= 0).sort((a, b) => order(a) - order(b));
  const current = () => (active?.isConnected ? active : null);
  const following = () => current() && route().find((input) => order(input) > order(active));

  function label() {
    const next = $("#next");
    if (!next) return;
    const target = following();
    $("b", next).textContent = target ? next.dataset.next : next.dataset.last;
    $("small", next).textContent = target?.getAttribute("aria-label") ?? "";
    // A narrow cell shows only the end of a long sum.
    const input = current();
    const cramped = input && input === document.activeElement && input.value.length > 4;
    $("#sum").textContent = cramped ? input.value : "";
    $("#sum").hidden = !cramped;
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
    input.scrollLeft = input.scrollWidth;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function advance() {
    const target = following();
    if (target) return target.focus();
    shield($("#next"));
    $("#result").click();
  }

  // The keys must not take the focus from the cell.
  on("mousedown", (event) => event.target.closest("#keypad") && event.preventDefault());
  on("click", ({ target }) => {
    const key = target.closest("#keypad button");
    if (key) key.id === "next" ? advance() : press(key.dataset.key);
  });
  // A tap selects the whole cell, as arriving by Next does, rather than placing a caret.
  on("mousedown", (event) => {
    if (!Cells.isCell(event.target) || event.target === document.activeElement) return;
    event.preventDefault();
    event.target.focus();
  });
  on("keydown", (event) => {
    if (event.key !== "Enter" || !Cells.isCell(event.target)) return;
    event.preventDefault();
    if (!event.repeat) advance();
  });
  on("focusin", ({ target }) => {
    if (Cells.isCell(target)) active = target;
    label();
  });
  on("input", label);
  on("screen", ({ detail: { isNew } }) => {
    if (isNew) {
      const returning = leftAt.table === facts().table && route().find(({ id }) => id === leftAt.id);
      const blank = route().find((input) => !input.value && !input.placeholder);
      active = null;
      (returning || blank)?.focus();
    }
    label();
  });
  on("leaving", () => {
    if (current()) leftAt = { table: facts().table, id: active.id };
  });
}
