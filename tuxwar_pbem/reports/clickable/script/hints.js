// A few words for someone's first turn, each shown when it is of use.
import { atlas } from "./data.js";
import { button, html } from "./dom.js";
import { offerOf } from "./ledger.js";
import { isProduction, ppLeft } from "./list-panel.js";
import { openOrder, show, state } from "./state.js";

let hintsWanted = true;

function hintNow() {
  const { orders } = state.draft;
  const forces = orders.filter((order) => order.blocks).length;
  if (openOrder()) return forces < 2 && "Pick a stance, for if it meets the enemy. The table shows what each gives.";
  if (state.picked.length) return !forces && `Now tap a yellow ${atlas.noun}. Paler ones take more turns.`;
  if (state.place) return false;
  if (!forces) return "Start with a march: tap one of your stacks. A city that is not yours makes a good goal.";
  const bought = orders.some((order) => isProduction(offerOf(order)) || "reinforce" in order.fields);
  if (!bought && ppLeft()) return "Move more stacks if you like. Then spend your pp, under Build.";
  return "When you are ready, press Finish and then Send. You can take the turn back afterwards.";
}

export function hint() {
  const text = hintsWanted && hintNow();
  const dismiss = () => {
    hintsWanted = false;
    show();
  };
  return (
    text &&
    html("p", { class: "t-hint" }, html("span", {}, text), button("×", dismiss, { "aria-label": "No more hints" }))
  );
}
