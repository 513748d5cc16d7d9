// The frame round the map and the panels, and the way between it and the report.
import { idleBlocks } from "./actions.js";
import { Board } from "./board.js";
import { atlas, data, menu } from "./data.js";
import { button, chip, html, refill } from "./dom.js";
import { lettersPanel } from "./letters-panel.js";
import {
  isProduction,
  listPanel,
  orderList,
  ppLeft,
  productionPanel,
  spendAllButton,
  spendsAll,
} from "./list-panel.js";
import { mapPanel } from "./place-panel.js";
import { replayPanel, stepTo } from "./replay-panel.js";
import { listedOrders, sheetText } from "./sheet.js";
import { show, state, undo, watchers, write } from "./state.js";

const ANCHOR = "#orders";
const FOCUSABLE = "button:enabled, select, textarea, input, summary, a";

/** The part of the last step that is the same wherever the sheet goes. */
function lastLook(/** @type {Outlet} */ outlet) {
  const { switches } = state.draft;
  const ticks = data.sheet.switches.map(([key, value, label]) => {
    const { [key]: on, ...rest } = switches;
    const onchange = () => write({ switches: on ? rest : { ...rest, [key]: value } });
    const box = html("input", { type: "checkbox", checked: on ? "" : null, onchange, "data-key": key });
    return html("label", { class: "t-tick" }, box, label);
  });
  const [idle, spend] = [idleBlocks().filter((block) => !block.busy).length, spendAllButton()];
  return [
    state.ledger.faults.size > 0 && html("p", { class: "t-fault" }, "As it stands, these would not all be accepted:"),
    orderList(outlet, (order) => state.ledger.faults.has(order)),
    spend && [html("p", {}, `${ppLeft()} pp are unspent.`), spend],
    outlet.panel(),
    idle > 0 &&
      html("p", { class: "t-faint" }, `${idle === 1 ? "1 block" : `${idle} blocks`} with no order will hold.`),
    ticks,
  ];
}

/**
 * Each tab's key and label.
 * @returns {[string, Child][]}
 */
function tabsNow() {
  const count = (/** @type {number | string} */ figure) => Boolean(figure) && html("small", {}, figure);
  const spent = state.draft.orders.some(spendsAll) ? "✓" : ppLeft() && `${ppLeft()} pp`;
  const production = Object.keys(menu.pp).length ? ["Build", count(spent)] : "Set up";
  /** @type {[string, Child, boolean][]} */
  const tabs = [
    ["map", "Map", true],
    ["production", production, data.sheet.open && menu.offers.some(isProduction)],
    ["list", ["Orders", count(listedOrders().length)], data.sheet.open],
    ["letters", ["Press", count(state.draft.letters.length)], data.sheet.open],
    ["replay", "Last turn", data.replay.length > 0],
  ];
  return tabs.filter(([, , shown]) => shown).map(([key, label]) => [key, label]);
}

/**
 * Draw something again, and leave the keyboard's focus on the same control, or else at the top.
 * @param {HTMLElement} element
 * @param {Child} content
 */
function redraw(element, content) {
  /** @param {Element} each */
  const identity = (each) =>
    `${each.closest("[role=group]")?.ariaLabel} ${each.getAttribute("data-key") ?? each.ariaLabel ?? each.textContent}`;
  const focused = document.activeElement;
  const was = focused && element.contains(focused) && identity(focused);
  refill(element, content);
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);
  if (was) (controls.find((each) => identity(each) === was) ?? element).focus({ preventScroll: true });
}

/** @param {Outlet} outlet */
function laidOut(outlet) {
  const board = new Board();
  const [bar, tabs] = [html("div", { class: "t-bar" }), html("nav", { class: "t-tabs", "aria-label": "Panels" })];
  const panel = html("section", { class: "t-panel", tabindex: -1, "aria-label": "Panel" });
  const sheet = html("pre", { class: "t-sheet", tabindex: 0, role: "region", "aria-label": "The sheet" });
  const notice = html("p", { class: "t-notice", role: "alert" });
  /** @type {Record<string, (outlet: Outlet) => Child>} */
  const panels = {
    map: () => [outlet.banner?.(), mapPanel(outlet)],
    production: productionPanel,
    list: listPanel,
    letters: lettersPanel,
    replay: replayPanel,
    finish: lastLook,
  };
  const table = html("div", { id: "t-table", style: `--side: ${atlas.ink}; --on-side: ${atlas.lettering}` });
  const turnName = data.sheet.head.turn ? `Turn ${data.sheet.head.turn}` : "Set-up";
  let subject = "";

  function showSheet() {
    const text = sheetText();
    if (sheet.textContent === text) return;
    sheet.textContent = text;
    sheet.scrollTop = sheet.scrollHeight;
    outlet.changed?.(text);
  }

  /** @param {string} tab */
  const turnTo = (tab) => () => (tab === "replay" ? stepTo(state.step) : show({ tab, choosing: null, picked: [] }));
  watchers.push(() => {
    redraw(bar, [
      html("a", { href: "#" }, "‹ Report"),
      html("h2", {}, data.sheet.title, html("small", {}, data.sheet.open && turnName)),
      data.sheet.open && button("Undo", undo, { disabled: state.history.length ? null : "" }),
      data.sheet.open && button(outlet.label, turnTo("finish"), { class: "t-main" }),
    ]);
    redraw(
      tabs,
      tabsNow().map(([tab, label]) => chip(label, tab === state.tab, turnTo(tab), { "data-key": tab })),
    );
    table.dataset.tab = state.tab;
    redraw(panel, panels[state.tab](outlet));
    const now = `${state.tab} ${state.place} ${state.editing} ${state.step}`;
    if (subject !== now) panel.scrollTop = 0;
    subject = now;
    panel.querySelector("[data-wanted=true]")?.scrollIntoView({ block: "nearest" });
    refill(notice, state.notice || (state.unkept && "This browser will not keep the draft, so do not reload."));
    board.draw();
    showSheet();
  });
  panel.addEventListener("input", showSheet);
  board.element.append(notice);
  document.body.append(refill(table, bar, board.element, tabs, panel, data.sheet.open && sheet));
  if (data.sheet.open && menu.offers.some(isProduction) && !idleBlocks().length) state.tab = "production";
  show();
  board.open();
}

/**
 * Add the table to a report's page. It is laid out when it is first asked for.
 * @param {Outlet} outlet
 */
export function start(outlet) {
  function follow() {
    const wanted = location.hash === ANCHOR;
    document.documentElement.classList.toggle("t-open", wanted);
    if (wanted && !document.getElementById("t-table")) laidOut(outlet);
  }
  const label = data.sheet.open ? "Give orders on the map" : "Explore the map";
  document.body.prepend(html("a", { id: "t-door", href: ANCHOR }, label));
  addEventListener("hashchange", follow);
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && !typing && location.hash === ANCHOR) undo();
  });
  follow();
}
