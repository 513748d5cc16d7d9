// Last turn, step by step.
import { data } from "./data.js";
import { button, html } from "./dom.js";
import { show, state } from "./state.js";

/** @param {number} step */
export function stepTo(step) {
  show({ tab: "replay", step, picked: [], sought: [...(data.replay[step]?.path ?? [])].reverse() });
}

export function replayPanel() {
  const { title, text } = data.replay[state.step];
  /** @type {(label: string, step: number) => Child} */
  const stepper = (label, step) => button(label, () => stepTo(step), { disabled: step in data.replay ? null : "" });
  const count = html("h3", { class: "t-count" }, `${state.step + 1} of ${data.replay.length}`);
  return [
    html("header", {}, stepper("Back", state.step - 1), count, stepper("Next", state.step + 1)),
    html("p", { "aria-live": "polite" }, html("b", {}, title)),
    text.map((line) => html("p", {}, line)),
  ];
}
