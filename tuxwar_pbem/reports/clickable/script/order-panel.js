// One force's order: its stance, what that would give, and its standing choices.
import { leave, pick, removeOrder, setField } from "./actions.js";
import { menu } from "./data.js";
import { button, chip, chips, html, question, titled, toggled } from "./dom.js";
import { nameOf, neighboursOf, siteOf } from "./geometry.js";
import { endOf } from "./ledger.js";
import { moves, starves } from "./reach.js";
import { choicesFor, headingOf, stanceOf } from "./sheet.js";
import { blocksOf, state } from "./state.js";

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * A part that stays open or shut while the panel is drawn again.
 * @param {string} summary
 * @param {Child[]} content
 */
export function fold(summary, ...content) {
  const details = html("details", { open: unfolded.has(summary) ? "" : null }, html("summary", {}, summary), content);
  details.addEventListener("toggle", () => unfolded[details.open ? "add" : "delete"](summary));
  return details;
}

/**
 * @param {Order} order
 * @param {Block[]} blocks
 */
function oddsLines({ route }, blocks) {
  const meets = !route || moves(route);
  const goal = route?.path[route.path.length - 1] ?? blocks[0].place;
  if (route && meets && !route.path.some((place) => menu.odds[place])) {
    return html("p", { class: "t-faint" }, "You have seen no enemy on the way, so there are no odds to give.");
  }
  return (route?.path ?? [goal]).map((place) => {
    const seen = menu.odds[place];
    if (!seen) return null;
    const fighting = (/** @type {Block} */ block) => menu.types[block.type].troops || blocks.includes(block);
    const joining = [...state.ledger.blocks.values()].filter((block) => block.end === place && fighting(block));
    const cv = [...new Set([...blocks, ...joining])].reduce((sum, block) => sum + block.cv, 0);
    const looks = meets && seen.from.filter(([least]) => cv >= least).pop()?.[1];
    const where = place === goal ? `At ${nameOf(place)}` : `In the way, at ${nameOf(place)}`;
    const odds = looks && [` Against your CV ${cv} it looks `, html("b", {}, looks), "."];
    return html("p", { class: "t-odds" }, `${where}: ${seen.enemy}.`, odds);
  });
}

/** @param {string} stance */
function matrixRow(stance) {
  const results = Object.entries(menu.stances[stance].against);
  return [
    html(
      "dl",
      { class: "t-matrix" },
      results.map(([enemy, [brief, battle, title]]) =>
        html(
          "div",
          { class: battle ? "t-battle" : null, title },
          html("dt", {}, `If ${titled(enemy)}`),
          html("dd", {}, brief),
        ),
      ),
    ),
    html("p", { class: "t-faint" }, menu.stances[stance].meaning),
    fold(
      "Those results in full",
      results.map(([enemy, [, , words]]) => html("p", {}, html("b", {}, `${titled(enemy)}. `), words)),
    ),
  ];
}

/**
 * @param {Order} order
 * @param {string} key
 * @param {string[]} values
 */
function oneOf(order, key, values, name = titled) {
  return values.map((value) => {
    const on = order.fields[key] === value;
    return chip(name(value), on, () => setField(order, key, on ? undefined : value));
  });
}

/**
 * @param {Order} order
 * @param {string} key
 * @param {[string, string][]} values each with its label
 */
function severalOf(order, key, values) {
  const given = order.fields[key];
  const list = Array.isArray(given) ? given : [];
  return values.map(([value, label]) => {
    const next = toggled(list, value);
    return chip(label, list.includes(value), () => setField(order, key, next.length ? next : undefined));
  });
}

/**
 * @param {Order} order
 * @param {Choice} choice
 */
function casesOf(order, { key, values = [], cases = [] }) {
  const given = /** @type {Record<string, string>} */ (order.fields[key] ?? {});
  return cases.map((each) => {
    const options = values.map((value) =>
      html("option", { value, selected: given[each] === value ? "" : null }, titled(value)),
    );
    const select = html("select", { "data-key": `${key} ${each}` }, html("option", { value: "" }, "As usual"), options);
    select.addEventListener("change", () => {
      const pairs = Object.entries({ ...given, [each]: select.value }).filter(([, value]) => value);
      setField(order, key, pairs.length ? Object.fromEntries(pairs) : undefined);
    });
    return html("label", { class: "t-case" }, `If ${each}`, select);
  });
}

/**
 * @param {Order} order
 * @param {Block[]} blocks
 * @param {Choice} choice
 * @returns {Child[]}
 */
function answersTo(order, blocks, choice) {
  const { key, values = [] } = choice;
  switch (choice.pick) {
    case "one":
      return oneOf(order, key, values);
    case "several": {
      const labelled = values.map((value) => /** @type {[string, string]} */ ([value, titled(value)]));
      return [severalOf(order, key, labelled), choice.none && oneOf(order, key, [choice.none], () => "Never")];
    }
    case "troops": {
      const troops = blocks.filter((block) => menu.types[block.type].troops);
      return severalOf(
        order,
        key,
        troops.map((block) => [block.ref, block.id]),
      );
    }
    case "neighbour": {
      const afloat = menu.types[blocks[0].type].arm === "naval";
      const near = neighboursOf(endOf(blocks[0].place, order.route));
      const fit = near.filter((place) => afloat || !siteOf(place).terrain.wet);
      return oneOf(order, key, fit, nameOf);
    }
    case "cases":
      return casesOf(order, choice);
  }
}

/** @param {Order} order */
export function stancesOpenTo(order) {
  if (!choicesFor(order).length) return [];
  return (order.route && menu.modes[order.route.mode].stances) ?? Object.keys(menu.stances);
}

/**
 * @param {Order} order
 * @param {Child} remark
 */
export function orderPanel(order, remark) {
  const [blocks, { route }, stance] = [blocksOf(order.blocks ?? []), order, stanceOf(order)];
  const [mode, choices] = [route && menu.modes[route.mode], choicesFor(order)];
  const fault = state.ledger.faults.get(order);
  const ask = (/** @type {Choice} */ choice) => {
    const answers = answersTo(order, blocks, choice);
    const hint = choice.hint && html("p", { class: "t-faint" }, choice.hint);
    return answers.length > 0 && [question(choice.label, answers), hint];
  };
  return [
    html("header", {}, html("h3", {}, headingOf(order)), button("Done", leave, { class: "t-main" })),
    fault && html("p", { class: "t-fault" }, fault),
    route && route.turns > 1 && html("p", {}, `It takes ${route.turns} turns, and goes on by itself.`),
    route && starves(blocks, route) && html("p", { class: "t-fault" }, "It will be out of supply there."),
    choices.length > 0 &&
      chips(
        "Stance",
        stancesOpenTo(order).map((each) => chip(titled(each), each === stance, () => setField(order, "stance", each))),
      ),
    choices.filter((choice) => choice.at).map(ask),
    oddsLines(order, blocks),
    remark,
    choices.length > 0 && matrixRow(stance),
    route &&
      mode?.beside?.map((key) =>
        question(`Then ${key}`, oneOf(order, key, neighboursOf(endOf(blocks[0].place, route)), nameOf)),
      ),
    choices.length > 0 && fold("Standing choices", choices.filter((choice) => !choice.at).map(ask)),
    chips(
      "This order",
      button("Send elsewhere", () => pick(order.blocks ?? [], { place: blocks[0].place })),
      button("Take back this order", () => removeOrder(order)),
    ),
  ];
}
