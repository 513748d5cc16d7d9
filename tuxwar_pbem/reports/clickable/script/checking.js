// The real checker's answers. They fill places that are kept for them, so nothing is redrawn under a finger or a caret.
import { html, refill } from "./dom.js";
import { receiptLines, tally, verdictLines } from "./receipts.js";
import { ask } from "./requests.js";

const SETTLE_MS = 80;

const checker = {
  sheet: "",
  /** @type {Receipt | null} */
  receipt: null,
  problem: "",
  timer: 0,
};

/** @type {Record<string, (receipt: Receipt, index: number) => Child>} */
const FILLINGS = {
  order: ({ orders }, index) => orders[index] && verdictLines(orders[index], false),
  alarm: ({ orders }) =>
    orders.some((each) => !each.accepted) &&
    html("p", { class: "t-refused" }, "The checker would refuse an order: see Orders."),
  tally: (receipt) => `Checked: ${tally(receipt)}.`,
  faults: (receipt) => receiptLines(receipt, false),
};

/** @param {HTMLElement} place */
function fillVerdict(place) {
  const { verdict: kind = "", index } = place.dataset;
  const waiting = kind === "tally" && (checker.problem || "Checking…");
  return refill(place, checker.receipt ? FILLINGS[kind](checker.receipt, Number(index)) : waiting);
}

function fillVerdicts() {
  for (const place of document.querySelectorAll("[data-verdict]")) fillVerdict(/** @type {HTMLElement} */ (place));
}

/**
 * @param {"order" | "alarm" | "tally" | "faults"} kind
 * @param {number} index an order's place on the sheet
 */
export function verdictPlace(kind, index = 0) {
  return fillVerdict(html("div", { "data-verdict": kind, "data-index": index, "aria-live": "polite" }));
}

/**
 * @param {string} sheet
 * @param {() => void} outdated called if the sheet is for a turn that is no longer open
 */
export function checkSoon(sheet, outdated) {
  async function checkNow() {
    const answer = await ask("check", sheet).catch((failure) => failure);
    if (sheet !== checker.sheet) return;
    Object.assign(checker, { receipt: answer.receipt ?? null, problem: answer.message ?? "" });
    fillVerdicts();
    if (answer.status === 409) outdated();
  }
  clearTimeout(checker.timer);
  Object.assign(checker, { sheet, receipt: null, problem: "", timer: setTimeout(checkNow, SETTLE_MS) });
  fillVerdicts();
}
