// Passing a box on. A link keeps the box in its fragment, which no server is sent.
import { $, on, the } from "./page.js";
import { arrived } from "./screen.js";
import { transport } from "./transport.js";

function takeFragment() {
  const field = /** @type {HTMLTextAreaElement | null} */ ($("#box-text:not([readonly])"));
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(history.state, "", transport.addressOf(transport.pathHere()));
  field.form?.requestSubmit();
}

on("click", "[data-copy]", async (button) => {
  const field = /** @type {HTMLInputElement} */ (the(button.dataset.copy));
  field.select();
  // Plain HTTP has no clipboard API.
  await navigator.clipboard?.writeText(field.value);
  if (navigator.clipboard || document.execCommand("copy")) {
    the("#say").textContent = the("span", button).textContent = button.dataset.done;
  }
});

// After htmx has taken the form.
arrived.listen(() => setTimeout(takeFragment));
addEventListener("hashchange", takeFragment);
