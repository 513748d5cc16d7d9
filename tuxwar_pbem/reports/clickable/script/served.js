// The page from a seat's link: the real checker answers as the sheet changes, and Send files it.
import { checkSoon, verdictPlace } from "./checking.js";
import { data } from "./data.js";
import { button, html, refill } from "./dom.js";
import { hint } from "./hints.js";
import { fold } from "./order-panel.js";
import { postForms } from "./posted-forms.js";
import { receiptLines, tally } from "./receipts.js";
import { ask, startAfresh } from "./requests.js";
import { sheetText } from "./sheet.js";
import { show, state } from "./state.js";
import { start } from "./table.js";

const POLL_MS = 20_000;
const served = /** @type {Served} */ (data.served);

const sending = {
  busy: false,
  problem: "",
  /** @type {{text: string, answer: StandingSheet} | null} */
  sent: null,
  /** Whether some sheet of the seat's stands. */
  stands: false,
  /** What the player has typed in place of the draft, and the draft's text then. */
  typed: { text: "", over: "" },
};

function offerReload() {
  if (document.getElementById("s-stale") || sending.busy) return;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    startAfresh();
  };
  document.body.append(
    html("a", { id: "s-stale", href: "./", role: "alert", onclick }, "There is news. Tap to load it."),
  );
}

/** @param {StandingSheet} sheet */
function showStanding({ standing, receipt }) {
  const card = document.getElementById("s-sheet");
  sending.stands = Boolean(receipt);
  if (!card || served.practice || card.dataset.standing === standing) return;
  card.dataset.standing = standing;
  if (!receipt) refill(card, standing && html("p", {}, standing));
  else {
    const summary = html("summary", {}, html("b", {}, `Your sheet is in: ${tally(receipt)}`));
    refill(card, html("details", {}, summary, html("p", {}, standing), receiptLines(receipt, true)));
  }
}

async function poll() {
  if (document.hidden) return;
  const { sent } = sending;
  const answer = await ask("state").catch(() => null);
  if (!answer || sending.busy || sending.sent !== sent) return;
  if (answer.stamp !== served.stamp) return offerReload();
  showStanding(answer.sheet);
  const hashIn = (/** @type {StandingSheet} */ sheet) => /[0-9a-f]{64}/.exec(sheet.standing)?.[0];
  // Another sheet has come since, by mail or from someone who shares the seat.
  if (sent && hashIn(sent.answer) !== hashIn(answer.sheet)) {
    sending.sent = null;
    if (state.tab === "finish") show();
  }
}

/** @param {string} text */
async function sendSheet(text) {
  if (sending.busy) return;
  Object.assign(sending, { busy: true, problem: "" });
  show();
  try {
    const answer = await ask("send", text);
    if (served.practice) return startAfresh();
    Object.assign(sending, { busy: false, sent: { text: sheetText(), answer } });
    showStanding(answer);
  } catch (error) {
    const { message, status } = /** @type {import("./requests.js").RequestFailure} */ (error);
    const fate = status && status !== 500 ? "The sheet was NOT taken." : "The sheet may NOT have been taken.";
    Object.assign(sending, { busy: false, problem: `${fate} ${message}`, sent: null });
    if (status === 409) offerReload();
  }
  show();
  document.querySelector(".t-panel")?.scrollTo(0, 0);
}

/** For what cannot be clicked, such as a long march by waypoints of one's own. */
function typedSheet() {
  const over = sheetText();
  const text = sending.typed.over === over ? sending.typed.text : over;
  const box = html(
    "textarea",
    { rows: 8, "aria-label": "The sheet, as typed", spellcheck: false, autocapitalize: "none" },
    text,
  );
  box.addEventListener("input", () => Object.assign(sending.typed, { text: box.value, over }));
  return fold(
    "Edit the sheet by hand",
    box,
    button("File what is typed", () => sendSheet(box.value), { class: "t-wide" }),
  );
}

function sendPanel() {
  const { busy, problem, sent, stands } = sending;
  if (sent?.answer.receipt && sent.text === sheetText() && !busy) {
    const { standing, receipt } = sent.answer;
    return [
      html("h3", { role: "status" }, `Sent: ${tally(receipt)}`),
      html("p", { class: "t-faint" }, standing),
      receiptLines(receipt, true),
      typedSheet(),
    ];
  }
  const label = busy ? (served.practice ? "Playing the turn…" : "Sending…") : "Send";
  const outcome = served.practice
    ? "The turn is played at once."
    : stands && "This replaces the sheet that is in, whole.";
  return [
    problem && html("p", { class: "t-fault t-lines", role: "alert" }, problem),
    button(label, () => sendSheet(sheetText()), { class: "t-main t-wide", "aria-disabled": busy, "data-key": "send" }),
    verdictPlace("tally"),
    outcome && html("p", { class: "t-faint" }, outcome),
    verdictPlace("faults"),
    typedSheet(),
  ];
}

postForms();
start({
  label: "Finish",
  panel: sendPanel,
  changed: (sheet) => data.sheet.open && checkSoon(sheet, offerReload),
  remark: (index) => verdictPlace("order", index),
  banner: () => data.sheet.open && [served.hints && hint(), verdictPlace("alarm")],
});
if (served.stamp) {
  poll();
  setInterval(poll, POLL_MS);
  document.addEventListener("visibilitychange", poll);
}
