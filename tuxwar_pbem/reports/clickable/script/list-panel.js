// The orders so far, the blocks that have none, and production.
import { addOrder, idleBlocks, removeOrder, setField, visit } from "./actions.js";
import { data, menu } from "./data.js";
import { button, chip, chips, html, question, titled } from "./dom.js";
import { nameOf } from "./geometry.js";
import { citiesToFill, costOf, offerOf } from "./ledger.js";
import { offerChooser, openOffers } from "./offers-panel.js";
import { choicesFor, headingOf, listedOrders, spoken, stanceOf } from "./sheet.js";
import { blankDraft, blocksOf, show, state, write } from "./state.js";

/** @param {Order} order */
export function placeOfOrder(order) {
  return blocksOf(order.blocks ?? [])[0]?.place ?? offerOf(order)?.place;
}

/** @param {Order} order */
function heirChips(order) {
  const { key, seats } = menu.heirs;
  const buttons = seats.map((seat) => {
    const on = order.fields[key] === seat;
    return chip(`For ${spoken(seat)}`, on, () => setField(order, key, on ? undefined : seat));
  });
  return seats.length > 0 && chips("Whose it is to be", buttons);
}

/**
 * @param {Outlet} outlet
 * @param {(order: Order) => boolean} wanted
 */
export function orderList(outlet, wanted) {
  const items = listedOrders().map((order, index) => {
    if (!wanted(order)) return null;
    const [place, cost, fault] = [placeOfOrder(order), costOf(offerOf(order)), state.ledger.faults.get(order)];
    const note = choicesFor(order).length
      ? titled(stanceOf(order))
      : cost > 0
        ? `${cost} pp`
        : cost < 0 && `+${-cost} pp`;
    const words = [headingOf(order), note && html("small", {}, note)];
    const open = () => place && show({ tab: "map", place, picked: [], editing: order.serial, sought: [place] });
    return html(
      "li",
      {},
      order.blocks ? button(words, open) : html("span", {}, words),
      button("×", () => removeOrder(order), { "aria-label": `Take back: ${headingOf(order)}` }),
      fault && html("p", { class: "t-fault" }, fault),
      offerOf(order)?.adds && heirChips(order),
      outlet.remark?.(index),
    );
  });
  return items.some(Boolean) && html("ul", { class: "t-orders" }, items);
}

export function idleList() {
  /** @type {Map<string, Block[]>} */
  const groups = new Map();
  for (const block of idleBlocks()) {
    const key = `${menu.types[block.type].arm} ${block.place}`;
    groups.set(key, [...(groups.get(key) ?? []), block]);
  }
  const buttons = [...groups.values()].map((blocks) => {
    const where = nameOf(blocks[0].place) + (blocks.some((block) => block.busy) ? ", under way" : "");
    const label = [html("b", {}, blocks.map((block) => block.id).join(" ")), html("small", {}, where)];
    return button(label, () => visit(blocks[0].place, blocks[0]), { class: "t-answer" });
  });
  return buttons.length > 0 && question("Blocks with no new order", buttons);
}

/** @param {Outlet} outlet */
export function listPanel(outlet) {
  const others = offerChooser(openOffers((offer) => !isProduction(offer)));
  return [
    orderList(outlet, () => true) || html("p", { class: "t-faint" }, "No orders yet. Routes go on, and the rest hold."),
    others && [html("h4", {}, "Other orders"), others],
    idleList(),
    state.draft.orders.length > 1 &&
      chips(
        "The whole sheet",
        button("Start again", () => write(blankDraft())),
      ),
  ];
}

/** @param {Offer | undefined} offer */
export function isProduction(offer) {
  return Boolean(offer?.pays ?? offer?.adds ?? offer?.grows);
}

export function ppLeft() {
  return Object.values(state.ledger.pp).reduce((sum, pp) => sum + pp, state.ledger.saved);
}

/** @param {Order} order */
export function spendsAll(order) {
  return JSON.stringify(order.fields) === JSON.stringify(menu.spendAll);
}

/** The button that leaves the rest of the pp to the checker, while it could buy anything. */
export function spendAllButton() {
  const { spendAll } = menu;
  if (!spendAll || state.draft.orders.some(spendsAll)) return null;
  const useful = openOffers((offer) => Object.keys(spendAll)[0] in offer.fields).length > 0;
  return useful && button("Spend the rest on steps", () => addOrder(spendAll), { class: "t-wide" });
}

/** @param {Outlet} outlet */
export function productionPanel(outlet) {
  const cities = Object.entries(state.ledger.pp).filter(([city, pp]) => pp || menu.pp[city]);
  const purse = cities.map(([city, pp]) =>
    html("span", { class: pp ? null : "t-faint" }, nameOf(city), " ", html("b", {}, pp)),
  );
  const empty = citiesToFill(state.ledger).map(nameOf);
  return [
    empty.length > 0 && [
      html("p", {}, html("b", {}, empty.join(", "))),
      html("p", { class: "t-faint" }, data.sheet.setup),
    ],
    cities.length > 0 &&
      html(
        "p",
        { class: "t-purse" },
        menu.saved > 0 && html("span", {}, "Treasury ", html("b", {}, state.ledger.saved)),
        purse,
      ),
    offerChooser(openOffers(isProduction)) ||
      html("p", { class: "t-faint" }, "There is nothing more to be had this turn."),
    spendAllButton(),
    orderList(outlet, (order) => isProduction(offerOf(order)) || spendsAll(order)),
  ];
}
