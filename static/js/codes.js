// Links that carry something. They keep it in their fragment, which no server is sent.
import { go } from "./navigation.js";
import { $, $$, on, the } from "./page.js";
import { arrived } from "./screen.js";
import { transport } from "./transport.js";

/** Send what was scanned as if it had been pasted. */
export function submit(/** @type {string} */ code) {
  const field = /** @type {HTMLTextAreaElement} */ (the("#scanned textarea"));
  field.value = code;
  field.form?.requestSubmit();
}

function takeFragment() {
  if (!$("#scanned") || !location.hash) return;
  const code = location.hash.slice(1);
  history.replaceState(history.state, "", transport.addressOf(transport.pathHere()));
  submit(code);
}

const fieldBeside = (/** @type {HTMLElement} */ button) =>
  /** @type {HTMLInputElement} */ (the("input", button.parentElement ?? document));

on("click", "[data-copy]", async (button) => {
  const field = fieldBeside(button);
  field.select();
  // Plain HTTP has no clipboard API, and a browser may refuse it.
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (isCopied || document.execCommand("copy")) {
    the("#say").textContent = the("span", button).textContent = button.dataset.done;
  }
});

// Closing the share sheet counts as an error.
on("click", "[data-share]", (button) =>
  navigator.share({ url: fieldBeside(button).value }).catch(() => {}),
);

arrived.listen(() => {
  for (const button of $$("[data-share]")) button.hidden = !("share" in navigator);
  // After htmx has taken the form.
  setTimeout(takeFragment);
});
// A preview has the scanner's address, so a second link changes only the fragment.
addEventListener("hashchange", () => {
  if ($("#scanned")) takeFragment();
  else if (/^#sobremesa/i.test(location.hash)) go(transport.pathHere(), "load");
});
