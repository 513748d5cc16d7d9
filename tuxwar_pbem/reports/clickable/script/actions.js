// What a tap does.
import { data, menu } from "./data.js";
import { toggled } from "./dom.js";
import { labelOf, nameOf } from "./geometry.js";
import { endOf, fits, roomFor } from "./ledger.js";
import { routesOf, takesOrders, waysOf } from "./reach.js";
import { blocksOf, show, state, write } from "./state.js";

const UNPICKED = { picked: [], editing: 0, choosing: null };

function nextSerial() {
  return Math.max(0, ...state.draft.orders.map((order) => order.serial)) + 1;
}

/** @param {Block} block */
export function armOf(block) {
  return menu.types[block.type].arm;
}

/** @param {Place} place */
export function blocksAt(place) {
  const arms = Object.keys(menu.stacking);
  const here = [...state.ledger.blocks.values()].filter((block) => block.place === place);
  return here.sort((one, other) => arms.indexOf(armOf(one)) - arms.indexOf(armOf(other)));
}

/** The blocks that could be given an order, and have none. */
export function idleBlocks() {
  return [...state.ledger.blocks.values()].filter(
    (block) => takesOrders(block) && !state.ledger.ordered.has(block.ref),
  );
}

/**
 * @param {string[]} picked
 * @param {Partial<typeof state>} shown
 */
export function pick(picked, shown = {}) {
  const ways = waysOf(blocksOf(picked));
  const mode = shown.mode && ways.has(shown.mode) ? shown.mode : ([...ways.keys()][0] ?? "");
  const place = shown.place ?? state.place;
  const near = [...routesOf(blocksOf(picked), mode)].filter(([, route]) => route.turns === 1).map(([goal]) => goal);
  show({ ...UNPICKED, tab: "map", picked, sought: place ? [place, ...near] : [], ...shown, mode });
}

/** @param {Block} block */
export function togglePicked(block) {
  const picked = toggled(state.picked, block.ref).filter((ref) => armOf(blocksOf([ref])[0]) === armOf(block));
  pick(picked, { mode: state.picked.some((ref) => picked.includes(ref)) ? state.mode : "" });
}

/**
 * Look at a place, with its blocks of one class picked if they have no orders yet.
 * @param {Place} place
 * @param {Block | undefined} touched the block that says which class
 */
export function visit(place, touched = undefined) {
  const idle = idleBlocks().filter((block) => block.place === place);
  const first = touched && idle.includes(touched) ? touched : blocksAt(place).find((block) => idle.includes(block));
  const picked = idle.filter((block) => first && armOf(block) === armOf(first)).map((block) => block.ref);
  pick(data.sheet.open ? picked : [], { place });
}

export function leave() {
  show({ ...UNPICKED, place: null });
}

/**
 * @param {Place | null} place
 * @param {Block | undefined} touched
 */
export function tap(place, touched = undefined) {
  const route = place && state.tab === "map" ? routesOf(blocksOf(state.picked), state.mode).get(place) : undefined;
  if (route) send(route);
  else if (!place || (place === state.place && state.picked.length)) leave();
  else if (state.picked.length && !blocksAt(place).length && place !== state.missed) miss(place);
  else visit(place, touched);
}

/**
 * A finger that lands beside its goal does not undo the picking of blocks and a way.
 * @param {Place} place
 */
function miss(place) {
  const blocks = blocksOf(state.picked);
  const other = [...waysOf(blocks).keys()].find((mode) => routesOf(blocks, mode).has(place));
  const remedy = other ? `Choose “${menu.modes[other].label}” for it.` : "Tap it again to read about it.";
  show({ missed: place, notice: `${labelOf(place)} is not lit. ${remedy}` });
}

/** @param {Route} route */
export function send(route) {
  const blocks = blocksOf(state.picked);
  const end = endOf(blocks[0].place, route);
  if (fits(state.ledger, blocks, end)) return orderPicked({}, route);
  const room = Math.max(0, roomFor(state.ledger, blocks[0].type, end));
  show({ notice: `${nameOf(end)} has room for ${room ? `only ${room}` : "no"} more. Move some out first.` });
}

/**
 * Give the picked blocks an order, in place of any that they had.
 * @param {Fields} fields
 * @param {Route | undefined} route
 */
export function orderPicked(fields, route = undefined) {
  const order = { serial: nextSerial(), blocks: state.picked, fields, route };
  const others = state.draft.orders.flatMap((other) => without(other, state.picked));
  write({ orders: [...others, order] }, { ...UNPICKED, editing: order.serial });
}

/**
 * An order, less some blocks. The rest may go faster without them.
 * @param {Order} order
 * @param {string[]} gone
 * @returns {Order[]}
 */
function without(order, gone) {
  const blocks = order.blocks?.filter((ref) => !gone.includes(ref));
  if (!blocks || blocks.length === order.blocks?.length) return [order];
  const { route: old } = order;
  const route = old && routesOf(blocksOf(blocks), old.mode).get(old.path[old.path.length - 1]);
  return blocks.length && (route || !old) ? [{ ...order, blocks, route }] : [];
}

/**
 * Add an order that is not a force's.
 * @param {Fields} fields
 * @param {number | undefined} offer
 * @param {typeof state.choosing} choosing what to ask next
 */
export function addOrder(fields, offer = undefined, choosing = null) {
  write({ orders: [...state.draft.orders, { serial: nextSerial(), fields, offer }] }, { ...UNPICKED, choosing });
}

/**
 * Begin an order in the player's own words.
 * @param {Fields} fields
 * @param {string} typed
 */
export function beginTyping(fields, typed) {
  const order = { serial: nextSerial(), fields: { ...fields, [typed]: "" }, typed };
  write({ orders: [...state.draft.orders, order] }, { ...UNPICKED, tab: "letters" });
}

/** @param {Order} order */
export function removeOrder(order) {
  write({ orders: state.draft.orders.filter((other) => other.serial !== order.serial) }, { editing: 0 });
}

/**
 * @param {Order} order
 * @param {string} key
 * @param {Value | undefined} value nothing, to leave the key out
 */
export function setField(order, key, value) {
  const { [key]: _, ...rest } = order.fields;
  const fields = value === undefined ? rest : { ...order.fields, [key]: value };
  write({ orders: state.draft.orders.map((other) => (other === order ? { ...order, fields } : other)) });
}
