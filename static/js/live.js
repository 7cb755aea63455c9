// Keeping up with the other phones, saying when the server is out of reach, and staying awake.
{
  const EVERY = 1000;
  let reach = true;
  let polling = false;
  let swaps = 0;
  let again = false;
  let step;
  let lock;

  function report({ detail }) {
    const net = $("#net");
    const waiting = Outbox.size();
    const cause = reach === true ? "" : reach || net.dataset.offline;
    again = waiting && (again || detail === "again");
    const unsent = again ? net.dataset.again : `${net.dataset.unsent} ${waiting}`;
    const text = cause && waiting ? `${cause} ${unsent}` : cause;
    if (net.textContent !== text) net.textContent = text;
    document.body.classList.toggle("offline", reach !== true);
    document.body.classList.toggle("unsaved", waiting > 0 || Cells.typing());
  }

  async function poll() {
    if (Outbox.size()) return Outbox.flush();
    const { url, version } = facts();
    if (polling || document.hidden || Screen.navigating() || (!version && reach === true)) return;
    polling = true;
    const before = [swaps, Outbox.sent()].join();
    const reply = await ask(version ? url : "/", { headers: { "X-Seen": version } });
    polling = false;
    // A slow answer must not roll the screen back.
    const overtaken = before !== [swaps, Outbox.sent()].join() || Screen.navigating();
    if (version && reply && reply.status !== 204 && !overtaken) Screen.show(reply.html, "live");
  }

  async function stayAwake() {
    const wanted = "awake" in facts() && !document.hidden;
    if (!wanted) lock?.then((held) => held?.release());
    if (!wanted) lock = null;
    else lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = null));
  }

  on("screen", ({ detail: { cause } }) => {
    swaps++;
    // A thumb already on its way down was meant for the turn that another phone has just ended.
    if (cause === "live" && step !== facts().step && $("#go")) shield($("#go"));
    step = facts().step;
    if (cause === "load") Outbox.flush();
    stayAwake();
  });
  on("network", ({ detail }) => {
    reach = detail;
    report({});
  });
  on("outbox", report);
  on("htmx:after:request", () => emit("network", true));
  on("visibilitychange", () => {
    stayAwake();
    poll();
  });
  addEventListener("online", poll);
  addEventListener("pageshow", ({ persisted }) => persisted && poll());
  addEventListener("offline", poll);
  setInterval(poll, EVERY);
}
