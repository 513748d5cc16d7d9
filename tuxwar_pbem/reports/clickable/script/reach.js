// Looking up where some blocks can go together.
import { menu } from "./data.js";

const unsupplied = new Set(menu.unsupplied);

/**
 * Each way that is open to all of some blocks, with its routes. The first party that holds them all is theirs.
 * @param {Block[]} blocks
 */
export function waysOf(blocks) {
  /** @type {Map<string, Tree>} */
  const ways = new Map();
  const parties = menu.reach[blocks[0]?.place] ?? [];
  for (const mode of Object.keys(menu.modes)) {
    const party = parties.find(
      (each) => each.mode === mode && blocks.every(({ mover }) => each.blocks.includes(mover)),
    );
    if (party?.tree.turns.some((turn) => turn > 0)) ways.set(mode, party.tree);
  }
  return ways;
}

/**
 * The route to each place that some blocks can reach by one way.
 * @param {Block[]} blocks
 * @param {string} mode
 */
export function routesOf(blocks, mode) {
  const { places, before, turns } = waysOf(blocks).get(mode) ?? { places: [], before: [], turns: [] };
  /** @type {Route[]} */
  const entries = [];
  /** @type {Map<Place, Route>} */
  const routes = new Map();
  places.forEach((place, index) => {
    const last = entries[before[index]];
    const path = last ? [...last.path, place] : [];
    const entered = Math.abs(turns[index]) === 1 && moves({ mode }) ? path.length : (last?.entered ?? 0);
    entries.push({ mode, path, entered, turns: turns[index] });
    if (turns[index] > 0 && !routes.has(place)) routes.set(place, entries[index]);
  });
  return routes;
}

/**
 * The orders without a place that all of some blocks can take.
 * @param {Block[]} blocks
 */
export function extrasOf(blocks) {
  const lists = blocks.map(({ mover }) => (menu.extras[mover] ?? []).map((fields) => JSON.stringify(fields)));
  const shared = (lists[0] ?? []).filter((extra) => lists.every((list) => list.includes(extra)));
  return shared.map((extra) => /** @type {Fields} */ (JSON.parse(extra)));
}

/**
 * Whether a route takes its force anywhere, and is not only aimed at a place.
 * @param {{mode: string} | undefined} route
 */
export function moves(route) {
  return route !== undefined && menu.modes[route.mode].key === "move";
}

/** @param {Block} block */
export function takesOrders(block) {
  return block.mover in menu.extras;
}

/**
 * Whether some blocks would be out of supply at the end of a route.
 * @param {Block[]} blocks
 * @param {Route} route
 */
export function starves(blocks, { mode, path }) {
  const goal = path[path.length - 1];
  return moves({ mode }) && unsupplied.has(goal) && blocks.some(({ type }) => menu.types[type].eats);
}
