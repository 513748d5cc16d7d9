// The forms of a served page. Each is posted as JSON; the page then loads again, and shows what it was told.
import { html, refill } from "./dom.js";
import { ask, startAfresh } from "./requests.js";

const SAID = "tuxwar/said";

/** @param {string[]} paragraphs */
function tell(paragraphs) {
  const place = document.getElementById("s-said");
  if (place) refill(place, [paragraphs.map((text) => html("p", {}, text))]);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 */
async function post(form, pressed) {
  if (form.ariaBusy === "true" || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const fields = Object.fromEntries(new FormData(form));
  if (pressed instanceof HTMLButtonElement && pressed.name) fields[pressed.name] = pressed.value;
  form.querySelector(".s-error")?.remove();
  form.ariaBusy = "true";
  try {
    const { said } = await ask(form.dataset.post ?? "", JSON.stringify(fields));
    try {
      sessionStorage.setItem(SAID, JSON.stringify(said));
    } finally {
      startAfresh();
    }
  } catch (failure) {
    form.ariaBusy = "false";
    form.append(html("p", { class: "s-error", role: "alert" }, /** @type {Error} */ (failure).message));
  }
}

export function postForms() {
  addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.dataset.post)) return;
    event.preventDefault();
    post(event.target, event.submitter);
  });
  try {
    tell(JSON.parse(sessionStorage.getItem(SAID) ?? "[]"));
    sessionStorage.removeItem(SAID);
  } catch {
    // With storage switched off, the page itself shows what was done.
  }
}
