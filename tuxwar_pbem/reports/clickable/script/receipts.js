// A receipt, and one order's verdict, as the page shows them.
import { html } from "./dom.js";

/** @param {string} text */
function warning(text) {
  return html("p", { class: "t-warning" }, html("b", {}, "Warning: "), text);
}

/**
 * @param {Verdict} verdict
 * @param {boolean} whole with its words, even if there is nothing wrong
 */
export function verdictLines({ accepted, message, rule, warnings, written }, whole) {
  const refusal = [
    html("p", { class: "t-refused" }, "Refused: ", whole && [html("code", {}, written), " "], message),
    whole && rule && html("p", { class: "t-faint" }, rule),
  ];
  return [accepted ? whole && html("p", {}, "✓ ", message) : refusal, warnings.map(warning)];
}

/** @param {Receipt} receipt */
export function tally({ orders }) {
  const refused = orders.filter((each) => !each.accepted).length;
  return `${orders.length - refused} accepted, ${refused} refused`;
}

/**
 * @param {Receipt} receipt
 * @param {boolean} whole or else only what is wrong
 */
export function receiptLines(receipt, whole) {
  const shown = receipt.orders.filter((each) => whole || !each.accepted || each.warnings.length);
  return [
    shown.map((each) => html("div", { class: "t-verdict" }, verdictLines(each, true))),
    whole && receipt.notes.map((note) => html("p", {}, note)),
    receipt.warnings.map(warning),
  ];
}
