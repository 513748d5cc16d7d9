// The draft, which is kept from one visit to the next, and what the player is looking at, which is not.
import { data } from "./data.js";
import { ledgerOf, offerOf } from "./ledger.js";

/** @returns {Draft} */
export function blankDraft() {
  return { orders: [], letters: [], switches: {} };
}

/** Storage may be switched off, full, or hold anything at all. */
function keptDraft() {
  try {
    const kept = /** @type {Draft} */ (JSON.parse(localStorage.getItem(data.draft) ?? ""));
    ledgerOf(kept.orders);
    return { orders: kept.orders, letters: [...kept.letters], switches: { ...kept.switches } };
  } catch {
    return blankDraft();
  }
}

export const state = {
  draft: keptDraft(),
  ledger: ledgerOf([]),
  /** @type {Draft[]} */
  history: [],
  /** Whether the browser would not keep the draft. */
  unkept: false,
  tab: "map",
  /** @type {Place | null} */
  place: null,
  /** @type {string[]} */
  picked: [],
  mode: "",
  /** The serial of the order that is open. */
  editing: 0,
  /**
   * The kind of order that is being chosen among the offers, and the answers so far.
   * @type {{kind: string, answers: Record<string, string>} | null}
   */
  choosing: null,
  /** How far last turn has been stepped through. */
  step: 0,
  notice: "",
  /**
   * The unlit place that has just been tapped.
   * @type {Place | null}
   */
  missed: null,
  /**
   * Places to bring into the frame.
   * @type {Place[]}
   */
  sought: [],
};
state.ledger = ledgerOf(state.draft.orders);

/** @type {(() => void)[]} */
export const watchers = [];

/**
 * Change what is shown.
 * @param {Partial<typeof state>} changes
 */
export function show(changes = {}) {
  Object.assign(state, { notice: "", missed: null, sought: [] }, changes);
  for (const watcher of watchers) watcher();
}

/** @param {Draft} draft */
export function keep(draft) {
  Object.assign(state, { draft, ledger: ledgerOf(draft.orders) });
  try {
    localStorage.setItem(data.draft, JSON.stringify(draft));
  } catch {
    state.unkept = true;
  }
}

/**
 * Change the draft, in a way that can be undone. An order goes if one of its blocks does.
 * @param {Partial<Draft>} changes
 * @param {Partial<typeof state>} shown
 */
export function write(changes, shown = {}) {
  const draft = { ...state.draft, ...changes };
  const { blocks } = ledgerOf(draft.orders);
  state.history.push(state.draft);
  /** @param {Order} order */
  const stands = (order) => (order.blocks ?? offerOf(order)?.needs ?? []).every((ref) => blocks.has(ref));
  keep({ ...draft, orders: draft.orders.filter(stands) });
  show({ picked: state.picked.filter((ref) => blocks.has(ref)), ...shown });
}

export function undo() {
  const earlier = state.history.pop();
  if (!earlier) return;
  keep(earlier);
  show({ picked: [], choosing: null });
}

/** @param {string[]} refs */
export function blocksOf(refs) {
  return refs.flatMap((ref) => state.ledger.blocks.get(ref) ?? []);
}

export function openOrder() {
  return state.draft.orders.find((order) => order.serial === state.editing);
}
