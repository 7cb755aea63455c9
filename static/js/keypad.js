// The on-screen keypad. A key waits for the network only after Undo or Result: see cursor.js.
{
  let slid = false;

  // A long sum spreads over its neighbours on the left while it is typed.
  function widen(input) {
    if (input.value.length < 4) return input.removeAttribute("style");
    const room = input.parentNode.getBoundingClientRect().right - 8;
    input.style.setProperty("--sum", `min(${1.3 * input.value.length}ch, ${room}px)`);
  }

  function press(key) {
    const input = Cursor.cell();
    if (!input) return;
    let { selectionStart: start, selectionEnd: end } = input;
    // A digit replaces a cell that has just been entered; plus and times go on from it.
    if ("+×".includes(key)) start = end;
    if (key === "⌫" && start === end) start = Math.max(0, end - 1);
    input.setRangeText({ "⌫": "", "−": "-" }[key] ?? key, start, end, "end");
    if (input.value.length > 3) requestAnimationFrame(() => (input.scrollLeft = input.scrollWidth));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function hit(event) {
    const key = event.target.closest("#keypad button");
    if (!key) return;
    event.preventDefault();
    Cursor.whenPlaced(() => (key.id === "next" ? Cursor.advance(event.type === "touchend") : press(key.dataset.key)));
    Pace.keyed(key.id !== "next");
  }

  // The keys must not take the focus from the cell.
  on("mousedown", (event) => event.target.closest("#keypad") && event.preventDefault());
  on("click", hit);
  // A finger counts as it lifts. A click comes later, and never while another thumb is down.
  on("touchend", (event) => !slid && event.cancelable && hit(event));
  on("pointerdown", () => (slid = false));
  on("pointercancel", () => (slid = true));
  for (const name of ["focusin", "input"]) on(name, ({ target }) => Cells.isCell(target) && widen(target));
}
