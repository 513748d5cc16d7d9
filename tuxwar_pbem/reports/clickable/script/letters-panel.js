// All that is typed: press, news for the gazette, and orders in the player's own words.
import { beginTyping, removeOrder } from "./actions.js";
import { data, menu } from "./data.js";
import { button, html, question } from "./dom.js";
import { inWords } from "./sheet.js";
import { keep, state, write } from "./state.js";

/**
 * Typing changes the draft without drawing the panel again, which would take the caret away.
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => Partial<Draft>} typed
 * @param {() => void} remove
 */
function note(label, text, typed, remove) {
  const box = html("textarea", { rows: 3, dir: "auto", "aria-label": label, maxlength: 4000 }, text);
  box.addEventListener("input", () => keep({ ...state.draft, ...typed(box.value) }));
  const bin = button("×", remove, { "aria-label": `Take back: ${label}` });
  return html("div", { "data-wanted": !text }, html("header", {}, html("h4", {}, label), bin), box);
}

/** @param {string} to nobody, for the gazette */
function addressed(to) {
  return to ? `To ${data.sheet.addressees.find(([key]) => key === to)?.[1] ?? to}` : "For the gazette";
}

export function lettersPanel() {
  const letters = state.draft.letters.map((letter, index) =>
    note(
      addressed(letter.to),
      letter.text,
      (text) => ({ letters: state.draft.letters.map((each, n) => (n === index ? { ...each, text } : each)) }),
      () => write({ letters: state.draft.letters.filter((_, n) => n !== index) }),
    ),
  );
  const texts = state.draft.orders.map((order) => {
    const { serial, fields, typed } = order;
    if (!typed) return null;
    const { [typed]: words, ...rest } = fields;
    /** @param {string} text */
    const changed = (text) => ({ ...order, fields: { ...fields, [typed]: text } });
    return note(
      inWords(rest) || (menu.texts.find((text) => text.key === typed)?.label ?? typed),
      String(words),
      (text) => ({ orders: state.draft.orders.map((each) => (each.serial === serial ? changed(text) : each)) }),
      () => removeOrder(order),
    );
  });
  const begin = (/** @type {string} */ to) => () => write({ letters: [...state.draft.letters, { to, text: "" }] });
  return [
    letters,
    texts,
    question(
      "Write",
      [...data.sheet.addressees.map(([key]) => key), ""].map((to) => button(addressed(to), begin(to))),
      menu.texts.map(({ key, label, block }) => !block && button(label, () => beginTyping({}, key))),
    ),
  ];
}
