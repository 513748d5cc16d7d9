// Choosing among the offers, of whatever kind, by one question for each key whose value is still open.
import { addOrder } from "./actions.js";
import { menu } from "./data.js";
import { button, chip, chips, html, question, titled } from "./dom.js";
import { nameOf, sites } from "./geometry.js";
import { costOf, isOpen } from "./ledger.js";
import { inWords, spoken } from "./sheet.js";
import { show, state } from "./state.js";

/** @type {Record<string, string>} */
const QUESTIONS = { at: "Where", cv: "How strong", steps: "How many steps", from: "Paid by" };

/** @param {Offer} offer */
function kindOf(offer) {
  return Object.keys(offer.fields)[0];
}

/** @param {(offer: Offer) => boolean} wanted */
export function openOffers(wanted) {
  return menu.offers.filter((offer) => wanted(offer) && isOpen(state.ledger, offer));
}

/**
 * @param {Offer[]} offers
 * @param {Record<string, string>} answers
 */
function narrowed(offers, answers) {
  const given = Object.entries(answers);
  return offers.filter((offer) => given.every(([key, value]) => String(offer.fields[key]) === value));
}

/**
 * The first key on which some offers differ.
 * @param {Offer[]} offers
 */
function openKey(offers) {
  const keys = [...new Set(offers.flatMap((offer) => Object.keys(offer.fields)))];
  return keys.find((key) => offers.some((offer) => String(offer.fields[key]) !== String(offers[0].fields[key])));
}

/**
 * What an answer is, and what it would cost or give.
 * @param {string} key
 * @param {Offer[]} offers those that it leaves
 */
function answerLabel(key, offers) {
  const [value, costs] = [offers[0].fields[key] ?? "none", offers.map(costOf)];
  const [block, type] = [state.ledger.blocks.get(String(value)), menu.types[String(value)]];
  const least = costs.reduce((one, other) => Math.min(one, other));
  const price = least < 0 ? `gains ${-least} pp` : `${costs.some((cost) => cost !== least) ? "from " : ""}${least} pp`;
  const left = sites.has(String(value)) && least > 0 ? state.ledger.pp[String(value)] : undefined;
  const notes = [
    block ? `CV ${block.cv}, ${nameOf(block.place)}` : type?.name,
    left === undefined ? least !== 0 && price : `${left} pp left`,
    !least && offers.length === 1 && offers[0].adds && `CV ${offers[0].adds.cv}`,
  ];
  return [
    html("b", {}, key === "cv" ? `CV ${value}` : spoken(value)),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  ];
}

/** @param {Offer[]} offers */
export function offerChooser(offers) {
  const kinds = [...new Set(offers.map(kindOf))];
  const { kind, answers } = state.choosing ?? { kind: kinds.length === 1 ? kinds[0] : "", answers: {} };
  /** @param {string} each */
  const kindChip = (each) =>
    chip(titled(each), each === kind, () => show({ picked: [], choosing: { kind: each, answers: {} } }));
  const left = narrowed(
    offers.filter((offer) => kindOf(offer) === kind),
    answers,
  );
  if (!left.length) return kinds.length > 0 && chips("Kind of order", kinds.map(kindChip));
  const key = Object.keys(answers).length ? (openKey(left) ?? kind) : kind;
  /** @param {string} value */
  const answerButton = (value) => {
    const rest = narrowed(left, { [key]: value });
    const choose = () =>
      openKey(rest)
        ? show({ picked: [], choosing: { kind, answers: { ...answers, [key]: value } } })
        : addOrder(rest[0].fields, menu.offers.indexOf(rest[0]), { kind, answers: {} });
    return button(answerLabel(key, rest), choose, { class: "t-answer" });
  };
  const pairs = Object.entries(left[0].fields);
  const given = pairs.slice(0, Object.keys(left[0].fields).indexOf(key));
  const asked = key === kind ? titled(kind) : `${inWords(Object.fromEntries(given))}: ${QUESTIONS[key] ?? titled(key)}`;
  return [
    (kinds.length > 1 || given.length > 0) && chips("Kind of order", kinds.map(kindChip)),
    html("div", { "data-wanted": Boolean(state.choosing) }, [
      question(asked, [...new Set(left.map((offer) => String(offer.fields[key])))].map(answerButton)),
    ]),
  ];
}
