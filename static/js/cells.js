// The sheet's cells. What is typed is a draft on the phone until the server, which alone reads
// sums, has taken it. A draft is { text, was, dirty, problem }: see services/sheet.py for `was`.
const Cells = (() => {
  const IDLE = 700;
  const all = () => $$("#sheet td input");
  const isCell = (element) => element.matches?.("#sheet td input");
  const prefix = () => `cell:${facts().table}:`;
  const draftOf = (name) => Kept.get(prefix() + name);
  const saved = (input) => input.parentNode.dataset;
  const savedText = (input) => saved(input).text ?? saved(input).points;
  // The cell that has the focus: what it held when it got it, and what has been sent since.
  let visit = {};
  let typedAt = 0;
  let idle;
  // The table has moved on, and this sheet stays, undrawn, for the thumb that is typing.
  let behind = false;
  let pause;

  // `typing` is a cell to leave for later.
  function commit(typing) {
    for (const key of Kept.keys(prefix())) {
      const draft = Kept.get(key);
      if (!draft.dirty || key === prefix() + typing) continue;
      const name = key.slice(prefix().length);
      const was = draft.was.map((text) => [`was${name.slice(1)}`, text]);
      const fields = [["csrf_token", $("#f [name=csrf_token]").value], [name, draft.text], ...was];
      draft.was = [draft.was[0], ...draft.was.slice(1).slice(-20), draft.text];
      if (visit.name === name) visit.was = draft.was;
      Kept.set(key, { ...draft, dirty: false });
      Outbox.add({ url: facts().url, fields, cell: key });
    }
  }

  function drawCell(input, draft) {
    const focused = visit.name === input.name;
    const want = (name, value) => setAttribute(input, name, value);
    want("inputmode", "none");
    want("placeholder", saved(input).derived ?? null);
    want("aria-invalid", draft?.problem ? "true" : null);
    want("class", draft && !draft.problem ? "unsent" : null);
    if (focused && !draft && visit.shown === savedText(input)) return;
    const text = draft?.text ?? (focused ? savedText(input) : saved(input).points);
    if (focused) visit.shown = savedText(input);
    if (input.value === text) return;
    input.value = text;
    if (focused) input.select();
  }

  function draw() {
    const drafted = new Set(Kept.keys(prefix()));
    for (const input of all()) drawCell(input, drafted.has(prefix() + input.name) ? draftOf(input.name) : null);
    document.body.classList.toggle("refused", !!$("#sheet [aria-invalid]"));
    showProblem();
  }

  // Away from any table, it may be of any table: a closed tab's entries are sent from every page.
  function showProblem() {
    const key = Kept.keys(facts().table ? prefix() : "cell:").find((each) => {
      const draft = Kept.get(each);
      return draft.problem && !draft.hushed;
    });
    const problem = key && Kept.get(key).problem;
    const shown = $("#notices [data-cell]");
    if (shown && shown.source === problem) return;
    shown?.remove();
    if (!problem) return;
    $("#notices").insertAdjacentHTML("afterbegin", problem);
    Object.assign($("#notices [data-cell]"), { source: problem, key });
    keepInView();
  }

  function keepInView() {
    if (isCell(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
  }

  function begin(input) {
    const draft = draftOf(input.name);
    visit = { name: input.name, was: draft?.was ?? [saved(input).points] };
    drawCell(input, draft);
    if (input.value) input.select();
    requestAnimationFrame(keepInView);
  }

  function edit(key, changes) {
    const draft = Kept.get(key);
    if (draft) Kept.set(key, { ...draft, ...changes });
  }

  on("focusin", ({ target }) => isCell(target) && begin(target));
  on("focusout", ({ target }) => {
    if (!isCell(target) || !document.hasFocus()) return;
    visit = {};
    drawCell(target, draftOf(target.name));
    afterPaint(() => commit(visit.name));
  });

  on("input", ({ target }) => {
    if (!isCell(target)) return;
    if (visit.name !== target.name) visit = { name: target.name, was: [saved(target).points] };
    // Having been shown the other phone's value, the player is now typing over it.
    const refused = target.hasAttribute("aria-invalid");
    if (refused) visit.was = [...visit.was, saved(target).points];
    Kept.set(prefix() + target.name, { text: target.value, was: visit.was, dirty: true });
    document.body.classList.toggle("unsaved", true);
    typedAt = Date.now();
    clearTimeout(idle);
    // A lone minus is a number on its way.
    if (!/^\s*[-−+]\s*$/.test(target.value)) idle = setTimeout(commit, IDLE);
    if (refused) afterPaint(draw);
    else setAttribute(target, "class", "unsent");
  });

  on("answered", ({ detail: { item, status, page } }) => {
    const draft = item.cell && Kept.get(item.cell);
    const latest = draft && !draft.dirty && !Outbox.items().some(({ cell }) => cell === item.cell);
    if (latest && status === 200) {
      const input = behind && all().find(({ name }) => item.cell === prefix() + name);
      if (input) Object.assign(saved(input), { points: draft.text, text: draft.text });
      Kept.remove(item.cell);
    } else if (latest) {
      const problem = $("#fresh [data-cell]", page)?.outerHTML;
      // With no word on the cell itself, as when the link was replaced, it is sent again later.
      edit(item.cell, problem ? { problem } : { dirty: true });
    }
    const active = all().find(({ name }) => name === visit.name);
    if (active && item.cell === prefix() + visit.name) visit.shown = savedText(active);
    if (active && !item.cell && !draftOf(visit.name)) visit.was = [saved(active).points];
    draw();
    if (!item.cell) keepInView();
  });

  on("tap", (event) => {
    commit();
    typedAt = 0;
    const settled = event.detail.closest("[data-cell]")?.key;
    if (settled) Kept.remove(settled);
    const wrong = event.detail.id === "result" && $("#sheet [aria-invalid]");
    if (wrong) {
      event.preventDefault();
      edit(prefix() + wrong.name, { hushed: false });
      wrong.focus();
    }
    draw();
  });
  on("dismissed", ({ detail: notice }) => notice.key && edit(notice.key, { hushed: true }));

  // Another phone's "Result" waits until this one's thumb has paused. One that has typed on since
  // is still scoring, and gets time to add up a column.
  on("leaving", (event) => {
    if (event.detail === "cell") pause = 8000;
    const typing = all().length && Date.now() - typedAt < pause;
    behind = typing && ["live", "cell"].includes(event.detail);
    if (behind) event.preventDefault();
    else commit();
  });
  on("screen", ({ detail: { isNew } }) => {
    if (isNew) {
      visit = {};
      pause = 2500;
      // These are for a page without scripts. Replies have none, and must have the screen's shape.
      for (const was of $$("#sheet td [type=hidden]")) was.remove();
      commit();
    }
    draw();
  });
  on("visibilitychange", () => commit());
  addEventListener("pagehide", () => commit());
  addEventListener("resize", keepInView);

  return { all, isCell, typing: () => Kept.keys(prefix()).some((key) => Kept.get(key).dirty) };
})();
