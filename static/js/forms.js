// Small comforts in forms. Every form works without them.
{
  const seats = () => $$("[data-players] [name=name]");
  const texts = () => $$("main input:not([type], [readonly], #sheet *)");
  const stashKey = () => `form:${facts().url}`;

  function hideSeatedNames() {
    const seated = seats().map((input) => input.value.trim().toLowerCase());
    for (const chip of $$("[data-players] [name=add]")) {
      chip.hidden = !seated.includes("") || seated.includes(chip.value.toLowerCase());
    }
  }

  function hideOwnSeat() {
    const seat = $("[name=seat]:checked")?.value;
    for (const part of $$("[data-unless-seat]")) part.hidden = part.dataset.unlessSeat === seat;
  }

  function suggestIcon(input) {
    const select = $("select", input.parentNode);
    const words = input.value.toLowerCase().split(" ");
    const named = [...select.options].find(({ text }) => words.includes(text.toLowerCase()));
    if (named && !select.value) select.value = named.value;
    previewIcon(select);
  }

  function previewIcon(select) {
    const use = $("use", select.parentNode);
    use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${select.value || select.dataset.icon}`));
  }

  on("click", (event) => {
    const { target } = event;
    const chip = target.closest("[data-players] [name=add]");
    if (chip) {
      event.preventDefault();
      seats().find((input) => !input.value.trim()).value = chip.value;
      hideSeatedNames();
    }
    if (target.matches("[data-select]")) target.select();
    if (target.matches("[data-print]")) print();
  });

  // Whoever types in a field with its own Save, then taps the main button, means to save it.
  on("click", (event) => {
    if (!event.target.closest(".dock .main")) return;
    const typed = $$("form.inline[data-move] input:not([type])").find((input) => input.value !== input.defaultValue);
    if (!typed) return;
    event.preventDefault();
    event.stopPropagation();
    typed.form.requestSubmit($("button", typed.form));
  }, true);

  // Enter goes on to the next name, and sends the form from an empty or last one.
  on("keydown", (event) => {
    const { target } = event;
    if (event.key !== "Enter" || event.isComposing || !target.matches("[enterkeyhint=next]")) return;
    const inputs = $$("[enterkeyhint=next]", target.form);
    const next = inputs[inputs.indexOf(target) + 1];
    if (!next || (!target.value && !target.list)) return;
    event.preventDefault();
    next.focus();
  });

  on("input", ({ target }) => {
    if (Cells.isCell(target)) return;
    hideSeatedNames();
    hideOwnSeat();
    if (target.list) suggestIcon(target);
    if (target.matches("select[data-icon]")) previewIcon(target);
    // A number is either one of those offered or typed, never both.
    for (const other of target.closest(".numbers")?.querySelectorAll("input") ?? []) {
      if (other !== target) other.type === "radio" ? (other.checked = false) : (other.value = "");
    }
    if (target.files) {
      const tooBig = target.files[0]?.size > +target.dataset.most;
      target.setCustomValidity(tooBig ? target.dataset.tooBig : "");
      target.reportValidity();
    }
  });

  // Half-typed names are still there after a look at the rules, a change of language or a reload.
  function stash() {
    if (texts().some((input) => input.value !== input.defaultValue) && !sent) {
      Kept.set(stashKey(), { at: Date.now(), values: texts().map(({ value }) => value) });
    }
  }
  let sent = false;
  on("tap", ({ detail }) => (sent = !detail.matches("a, body")));
  on("leaving", stash);
  addEventListener("pagehide", stash);

  on("screen", ({ detail: { isNew } }) => {
    sent = false;
    for (const input of $$("[data-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
    for (const key of isNew ? Kept.keys("form:") : []) {
      const { at, values } = Kept.get(key);
      const fresh = Date.now() - at < 600_000;
      if (key === stashKey() || !fresh) Kept.remove(key);
      if (key === stashKey() && fresh && values.length === texts().length) {
        texts().forEach((input, index) => (input.value = values[index]));
      }
    }
    hideSeatedNames();
    hideOwnSeat();
  });
}
