// The draft as an ordinary order sheet, and its orders in words.
import { data, menu } from "./data.js";
import { titled } from "./dom.js";
import { nameOf, sites } from "./geometry.js";
import { inSheetOrder } from "./ledger.js";
import { moves } from "./reach.js";
import { blocksOf, state } from "./state.js";

/**
 * @param {Value} value
 * @returns {string}
 */
function yaml(value) {
  if (Array.isArray(value)) return `[${value.map(yaml).join(", ")}]`;
  if (typeof value === "object") return flow(value);
  const text = String(value);
  const plain = /^[\p{L}\d]([\p{L}\d .%_-]{0,40}[\p{L}\d%])?$/u.test(text) && !/^null$| {2}| - /i.test(text);
  // Curly quotes are spelt out, or they would be taken for a word processor's and end the text.
  const spelt = (/** @type {string} */ letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return plain ? text : JSON.stringify(text).replace(/[\u007f-\u009f\u201c-\u201f\u2028\u2029«»]/g, spelt);
}

/** @param {Fields} fields */
function flow(fields) {
  const pairs = Object.entries(fields).map(([key, value]) => `${key}: ${yaml(value)}`);
  return `{${pairs.join(", ")}}`;
}

/** @param {Order} order */
export function stanceOf({ fields, route }) {
  return String(fields.stance ?? (route ? menu.modes[route.mode].usual : menu.resting));
}

/**
 * The standing choices that can matter to an order.
 * @param {Order} order
 */
export function choicesFor(order) {
  const blocks = blocksOf(order.blocks ?? []);
  if (!blocks.length || (order.route && menu.types[blocks[0].type].arm === "air")) return [];
  const asked = menu.stances[stanceOf(order)][moves(order.route) ? "moving" : "holding"];
  const hour = order.fields.assault === "yes" ? ["time"] : [];
  const troops = blocks.some((block) => menu.types[block.type].troops);
  const goal = (moves(order.route) && order.route?.path[order.route.path.length - 1]) || blocks[0].place;
  return menu.choices.filter(({ key, always, at }) =>
    at ? troops && at.includes(goal) : always || [...asked, ...hour].includes(key),
  );
}

/** @param {Fields} fields */
function withNames(fields) {
  const pairs = Object.entries(fields).map(([key, value]) => [key, typeof value === "string" ? nameOf(value) : value]);
  return /** @type {Fields} */ (Object.fromEntries(pairs));
}

/**
 * An order as the sheet has it.
 * @param {Order} order
 * @returns {Fields}
 */
function written(order) {
  const { blocks, route } = order;
  if (!blocks) return order.typed ? order.fields : withNames(order.fields);
  /** @type {Fields} */
  const fields = { units: blocksOf(blocks).map((block) => block.id) };
  if (route) {
    const mode = menu.modes[route.mode];
    const goal = nameOf(route.path[route.path.length - 1]);
    Object.assign(fields, { [mode.key]: mode.waypoints && route.path[1] ? [...route.path.slice(0, -1), goal] : goal });
    Object.assign(fields, mode.fields);
  }
  const mattering = choicesFor(order);
  for (const [key, value] of Object.entries(order.fields)) {
    const choice = menu.choices.find((each) => each.key === key);
    if (choice && !mattering.includes(choice)) continue;
    const refs = choice?.pick === "troops" && Array.isArray(value) ? value.filter((ref) => blocks.includes(ref)) : null;
    if (refs?.length !== 0) fields[key] = refs ? blocksOf(refs).map((block) => block.id) : value;
  }
  return withNames(fields);
}

/** The orders that are on the sheet, in its order. One of the player's own words is left out while it is empty. */
export function listedOrders() {
  return inSheetOrder(state.draft.orders).filter((order) => !Object.values(order.fields).includes(""));
}

/**
 * @param {string | null} password null for no such line
 */
export function sheetText(password = null) {
  const { letters, switches } = state.draft;
  const head = Object.entries({ ...data.sheet.head, ...switches }).map(([key, value]) => `${key}: ${yaml(value)}`);
  if (password !== null) head.splice(1, 0, `password: ${password && yaml(password)}`);
  /** @type {(key: string, items: Value[]) => string[]} */
  const list = (key, items) => (items.length ? [`${key}:`, ...items.map((item) => `  - ${yaml(item)}`)] : []);
  const sent = letters.filter((letter) => letter.text.trim());
  const orders = listedOrders().map((order) => `  - ${flow(written(order))}`);
  return [
    ...head,
    ...list(
      "press",
      sent.filter((letter) => letter.to),
    ),
    ...list(
      "news",
      sent.filter((letter) => !letter.to).map((letter) => letter.text),
    ),
    orders.length ? "orders:" : "orders: []",
    ...orders,
    "",
  ].join("\n");
}

/**
 * A value as a player would say it.
 * @param {Value} value
 * @returns {string}
 */
export function spoken(value) {
  if (typeof value === "object") return Object.values(value).map(spoken).join(" + ");
  return typeof value === "string" && sites.has(value) ? nameOf(value) : (menu.words[value] ?? String(value));
}

/** @param {Fields} fields */
export function inWords(fields) {
  /** @param {[string, Value]} pair */
  const phrase = ([key, value]) =>
    menu.phrases[`${key}: ${value}`] ?? (value === "yes" ? key : `${key === "cv" ? "CV" : key} ${spoken(value)}`);
  return titled(Object.entries(fields).map(phrase).join(", "));
}

/** @param {Order} order */
export function headingOf({ blocks, route, fields }) {
  if (!blocks) return inWords(fields);
  const ids = blocksOf(blocks).map((block) => block.id);
  const own = Object.entries(fields).filter(
    ([key]) => key !== "stance" && menu.choices.every((each) => each.key !== key || each.at),
  );
  const tasks = own.length ? inWords(Object.fromEntries(own)).replace(/^./, (letter) => letter.toLowerCase()) : "";
  if (!route) return `${ids.join(", ")}: ${tasks || "hold"}`;
  const mode = menu.modes[route.mode];
  const goal = nameOf(route.path[route.path.length - 1]);
  const going =
    mode.key === "move"
      ? `→ ${goal}${mode.fields.by ? ` by ${mode.fields.by}` : ""}`
      : `${mode.label.toLowerCase()} at ${goal}`;
  return `${ids.join(", ")} ${going}${tasks && `, ${tasks}`}`;
}
