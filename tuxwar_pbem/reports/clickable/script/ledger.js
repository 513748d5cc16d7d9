// The accounts of a sheet: its blocks, the pp that are left, and how full each stack will be.
import { data, menu } from "./data.js";
import { nameOf } from "./geometry.js";

/** @param {Order} order */
export function offerOf(order) {
  return order.offer === undefined ? undefined : menu.offers[order.offer];
}

/** @param {Offer | undefined} offer */
export function costOf(offer) {
  return Object.values(offer?.pays ?? {}).reduce((sum, pp) => sum + pp, 0);
}

/**
 * As the sheet lists them: gains before purchases, and purchases before whatever might free an id.
 * @param {Order[]} orders
 */
export function inSheetOrder(orders) {
  /** @param {Order} order */
  const rank = (order) => (order.blocks ? 3 : costOf(offerOf(order)) < 0 ? 0 : offerOf(order)?.pays ? 1 : 2);
  return [...orders].sort((one, other) => rank(one) - rank(other));
}

/**
 * @param {string} type
 * @param {Place} place
 */
function stackKey(type, place) {
  return `${menu.types[type].arm} ${place}`;
}

/**
 * Where a force ends this turn.
 * @param {Place} start
 * @param {Route | undefined} route
 */
export function endOf(start, route) {
  return route?.entered ? route.path[route.entered - 1] : start;
}

/** @param {Order[]} orders */
export function ledgerOf(orders) {
  /** @type {Ledger} */
  const ledger = {
    blocks: new Map(menu.blocks.map((block) => [block.id, { ...block, ref: block.id, mover: block.id }])),
    ordered: new Map(),
    pp: Object.assign(Object.create(null), menu.pp),
    saved: menu.saved,
    built: Object.create(null),
    claimed: new Set(),
    stacks: new Map(menu.garrisons.map(([arm, city, blocks]) => [`${arm} ${city}`, -blocks])),
    faults: new Map(),
  };
  for (const order of inSheetOrder(orders)) {
    const offer = offerOf(order);
    if (offer) enter(ledger, order, offer);
    for (const ref of order.blocks ?? []) {
      const block = ledger.blocks.get(ref);
      if (block) block.end = endOf(block.place, order.route);
      ledger.ordered.set(ref, order);
    }
  }
  const blocks = [...ledger.blocks.values()];
  for (const [type, place] of [...menu.others, ...blocks.map((block) => [block.type, block.end])]) {
    const key = stackKey(type, place);
    if (menu.types[type].stacks) ledger.stacks.set(key, (ledger.stacks.get(key) ?? 0) + 1);
  }
  for (const { ref, id, type, place, end } of blocks) {
    const bringer =
      (end !== place && ledger.ordered.get(ref)) || orders.find((order) => ref !== id && ref === `#${order.serial}`);
    if (bringer && menu.types[type].stacks && roomFor(ledger, type, end) < 0) {
      ledger.faults.set(bringer, `${nameOf(end)} would be over its limit of ${menu.stacking[menu.types[type].arm]}.`);
    }
  }
  return ledger;
}

/**
 * @param {Ledger} ledger
 * @param {Order} order
 * @param {Offer} offer
 */
function enter(ledger, order, offer) {
  for (const [city, pp] of Object.entries(offer.pays ?? {})) {
    const short = Math.max(0, pp - (ledger.pp[city] ?? 0));
    if (short > ledger.saved) ledger.faults.set(order, `${nameOf(city)} has too few pp left.`);
    ledger.pp[city] = (ledger.pp[city] ?? 0) - pp + short;
    ledger.saved = Math.max(0, ledger.saved - short);
  }
  for (const claim of offer.claims ?? []) ledger.claimed.add(claim);
  for (const id of offer.removes ?? []) ledger.blocks.delete(id);
  for (const [id, cv] of Object.entries(offer.grows ?? {})) Object.assign(ledger.blocks.get(id) ?? {}, { cv });
  if (offer.adds) {
    const { type, cv, place } = offer.adds;
    const [ref, id] = [`#${order.serial}`, menu.types[type].ids[ledger.built[type] ?? 0]];
    ledger.built[type] = (ledger.built[type] ?? 0) + 1;
    ledger.blocks.set(ref, {
      ref,
      id,
      mover: `${type}@${place}`,
      type,
      cv,
      place,
      end: place,
      doing: "New.",
      busy: false,
    });
  }
}

/**
 * How many more blocks of a type's class may end the turn in a place.
 * @param {Ledger} ledger
 * @param {string} type
 * @param {Place} place
 */
export function roomFor(ledger, type, place) {
  return menu.stacking[menu.types[type].arm] - (ledger.stacks.get(stackKey(type, place)) ?? 0);
}

/**
 * Whether some blocks may end the turn in a place.
 * @param {Ledger} ledger
 * @param {Block[]} blocks
 * @param {Place} place
 */
export function fits(ledger, blocks, place) {
  const coming = blocks.filter((block) => menu.types[block.type].stacks && block.end !== place).length;
  return !coming || place === blocks[0].place || roomFor(ledger, blocks[0].type, place) >= coming;
}

/**
 * Whether an offer can be taken on top of a sheet's other orders.
 * @param {Ledger} ledger
 * @param {Offer} offer
 */
export function isOpen(ledger, { pays = {}, claims = [], needs = [], adds }) {
  if (needs.some((id) => !ledger.blocks.has(id))) return false;
  if (claims.some((claim) => ledger.claimed.has(claim))) return false;
  if (Object.entries(pays).some(([city, pp]) => pp > (ledger.pp[city] ?? 0) + ledger.saved)) return false;
  if (!adds) return true;
  const { ids, stacks } = menu.types[adds.type];
  return (ledger.built[adds.type] ?? 0) < ids.length && (!stacks || roomFor(ledger, adds.type, adds.place) > 0);
}

/**
 * The cities that can still take a block at set-up.
 * @param {Ledger} ledger
 */
export function citiesToFill(ledger) {
  const offers = data.sheet.open && data.sheet.setup ? menu.offers.filter((offer) => isOpen(ledger, offer)) : [];
  return [...new Set(offers.flatMap((offer) => offer.adds?.place ?? []))];
}
