// A place: what is known of it, its blocks, and what they can be told to do.
import { beginTyping, blocksAt, leave, orderPicked, pick, send, togglePicked } from "./actions.js";
import { atlas, data, menu } from "./data.js";
import { button, chip, chips, html } from "./dom.js";
import { foreign, labelOf, siteOf } from "./geometry.js";
import { endOf, fits } from "./ledger.js";
import { idleList, orderList, placeOfOrder } from "./list-panel.js";
import { offerChooser, openOffers } from "./offers-panel.js";
import { orderPanel } from "./order-panel.js";
import { extrasOf, routesOf, starves, takesOrders, waysOf } from "./reach.js";
import { inWords, listedOrders } from "./sheet.js";
import { blocksOf, openOrder, state } from "./state.js";

const watched = new Set([...atlas.watched, ...menu.blocks.map((block) => block.place)]);

/** @param {Block} block */
function blockChip(block) {
  const { name } = menu.types[block.type];
  const label = [block.id, html("b", {}, block.cv), state.ledger.ordered.has(block.ref) && "✓"];
  return chip(label, state.picked.includes(block.ref), () => togglePicked(block), {
    class: "t-block",
    title: `${block.name || name}. ${block.doing}`,
    "aria-label": `${block.id}, ${block.name || name}, CV ${block.cv}`,
    disabled: takesOrders(block) && data.sheet.open ? null : "",
  });
}

/**
 * The lit places as a list, for a keyboard or a screen reader.
 * @param {Block[]} blocks
 */
function goalList(blocks) {
  const routes = [...routesOf(blocks, state.mode)].filter(([, route]) =>
    fits(state.ledger, blocks, endOf(blocks[0].place, route)),
  );
  routes.sort(([one, { turns }], [other, route]) => turns - route.turns || labelOf(one).localeCompare(labelOf(other)));
  const options = routes.map(([place, route], value) => {
    const notes = [route.turns > 1 && `${route.turns} turns`, starves(blocks, route) && "no supply"];
    return html("option", { value }, [labelOf(place), ...notes.filter(Boolean)].join(", "));
  });
  const select = html("select", { "aria-label": "Where to" }, options);
  const go = button("Go", () => send(routes[Number(select.value)][1]));
  return routes.length > 0 && html("div", { class: "t-goals" }, select, go);
}

/** @param {Block} about */
function typedOrders({ id }) {
  return menu.texts.map(
    ({ label, key, block }) => block && button(`${label} ${id}`, () => beginTyping({ [block]: id }, key)),
  );
}

/** @param {Block[]} blocks */
function commands(blocks) {
  const modes = [...waysOf(blocks).keys()];
  return [
    chips(
      "What to do",
      modes.map((mode) => chip(menu.modes[mode].label, mode === state.mode, () => pick(state.picked, { mode }))),
      button("Hold", () => orderPicked({ stance: menu.resting })),
      extrasOf(blocks).map((fields) => button(inWords(fields), () => orderPicked(fields))),
    ),
    modes.length > 0 &&
      html(
        "p",
        { class: "t-faint" },
        `Tap a lit ${atlas.noun}. A number is the turns that it takes, ! is no supply, and × is no room.`,
      ),
  ];
}

/**
 * @param {Outlet} outlet
 * @param {Place} place
 */
function placeView(outlet, place) {
  const [blocks, picked] = [blocksAt(place), blocksOf(state.picked)];
  const facts = [siteOf(place).terrain.word, foreign.has(place) ? "foreign" : !watched.has(place) && "out of sight"];
  const heading = html("h3", {}, labelOf(place), html("small", {}, facts.filter(Boolean).join(", ")));
  const about = blocks.map((block) => `${block.id}: ${block.name || menu.types[block.type].name}. ${block.doing}`);
  return [
    html("header", {}, heading, button("×", leave, { "aria-label": "Close" })),
    blocks.length > 0 && chips("Blocks here", blocks.map(blockChip)),
    picked.length > 0 && commands(picked),
    data.sheet.open && offerChooser(openOffers((offer) => offer.place === place)),
    orderList(outlet, (order) => placeOfOrder(order) === place),
    data.known[place]?.map((line) => html("p", {}, line)),
    about.map((line) => html("p", { class: "t-faint" }, line)),
    picked.length > 0 && goalList(picked),
    picked.length === 1 && picked[0].ref === picked[0].id && typedOrders(picked[0]),
  ];
}

/** @param {Outlet} outlet */
export function mapPanel(outlet) {
  const order = openOrder();
  if (order) return orderPanel(order, outlet.remark?.(listedOrders().indexOf(order)));
  if (state.place) return placeView(outlet, state.place);
  const hint = idleList() ? "Tap your blocks, then where they are to go." : `Tap a ${atlas.noun} to read about it.`;
  return [html("p", {}, html("b", {}, data.sheet.next), " ", hint), data.sheet.open && idleList()];
}
