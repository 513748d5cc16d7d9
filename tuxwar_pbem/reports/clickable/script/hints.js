// A few words for someone's first turn, each shown when it is of use.
import { atlas } from "./data.js";
import { button, html } from "./dom.js";
import { offerOf } from "./ledger.js";
import { isProduction, ppLeft } from "./list-panel.js";
import { stancesOpenTo } from "./order-panel.js";
import { openOrder, show, state } from "./state.js";

let hintsWanted = true;

function hintNow() {
  const { orders } = state.draft;
  const forces = orders.filter((each) => each.blocks).length;
  const order = openOrder();
  if (order && stancesOpenTo(order).length < 2)
    return forces < 2 && "That order is given. Press Done, or tap another stack.";
  if (order) return forces < 2 && "Pick a stance, for if it meets the enemy. The table shows what each gives.";
  if (state.picked.length) return !forces && `Now tap a yellow ${atlas.noun}. Paler ones take more turns.`;
  if (state.place) return false;
  if (!forces) return "Start with a march: tap one of your stacks. A city that is not yours makes a good goal.";
  const bought = orders.some((each) => isProduction(offerOf(each)) || "reinforce" in each.fields);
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
