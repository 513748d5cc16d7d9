// The map as a whole: its layers, and the taps and keys that it takes.
import { leave, tap } from "./actions.js";
import { Camera } from "./camera.js";
import { atlas, menu } from "./data.js";
import { button, html, refill, svg } from "./dom.js";
import { labelOf, placeAt, placeTowards, siteOf, sites } from "./geometry.js";
import { ground, hexNumbers, numberHexes } from "./ground.js";
import { litPlaces, oldArrows, plannedArrows, purchaseTags, spot } from "./marks.js";
import { definitions, shape } from "./shapes.js";
import { state } from "./state.js";

/** @type {Record<string, Point>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** At a smaller scale than this, a place is too small for a finger. */
const TAPPABLE = 0.55;

export class Board {
  #beneath = svg("g");
  #over = svg("g");
  #cursor = svg("g");
  #scene = svg("g", {}, atlas.scene.map(shape));
  #tip = html("p", { class: "t-tip", "aria-live": "polite" });
  /** @type {Place | null} */
  #pointed = null;

  constructor() {
    const label = "The map. Arrow keys go from place to place, Enter picks one, and plus and minus zoom.";
    const frame = svg("svg", { tabindex: 0, role: "application", "aria-label": label, class: "t-map" }, [
      definitions,
      ground(),
      hexNumbers,
      this.#beneath,
      this.#cursor,
      this.#scene,
      this.#over,
    ]);
    this.camera = new Camera(frame, numberHexes, (at, target) => this.#tapped(at, target));
    frame.addEventListener("keydown", (event) => this.#pressed(event));
    frame.addEventListener("pointerleave", () => this.#point(null));
    frame.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons) return;
      this.#point(placeAt(this.camera.pointAt(this.camera.offset(event)), 30));
    });
    const zooms = html(
      "div",
      { class: "t-zooms" },
      button("+", () => this.camera.zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.camera.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
    );
    this.element = html("div", { class: "t-board" }, frame, zooms, this.#tip);
    const ids = new Set(menu.blocks.map((block) => block.id));
    // A counter is the figure that bears a block's id.
    for (const text of this.#scene.querySelectorAll("text.t-Bold")) {
      const counter = text.parentElement?.parentElement?.parentElement;
      const tile = counter?.querySelector(":scope > rect");
      if (!tile || !ids.has(text.textContent ?? "")) continue;
      const veil = /** @type {Element} */ (tile.cloneNode());
      veil.setAttribute("class", "t-veil");
      counter?.setAttribute("data-block", text.textContent ?? "");
      counter?.append(veil);
    }
  }

  /** Show the seat's own forces, or as many as can be at a size to be tapped. */
  open() {
    const own = [...menu.blocks.map((block) => block.place), ...menu.offers.flatMap((offer) => offer.place ?? [])];
    const places = own.length ? atlas.focus.filter((place) => own.includes(place)) : atlas.focus;
    const points = (places.length ? places : [...sites.keys()]).slice(0, 500).map((place) => siteOf(place).at);
    /** @param {Point} middle */
    const framed = (middle) =>
      points.filter((at) => at.every((far, axis) => Math.abs(far - middle[axis]) < reach[axis]));
    const reach = this.camera.size.map((pixels) => pixels / TAPPABLE / 2 - 70);
    // Of forces that lie far apart, the middle may be empty sea, so the frame goes where most of them are.
    const most = points.map(framed).reduce((one, other) => (other.length > one.length ? other : one), []);
    const fit = [0, 1].every((axis) => {
      const values = points.map((at) => at[axis]);
      return Math.max(...values) - Math.min(...values) < 2 * reach[axis];
    });
    this.camera.reveal(fit || !most.length ? points : most, TAPPABLE);
  }

  draw() {
    const [lit, pins] = litPlaces();
    const chosen = state.tab === "map" && state.place && spot(state.place, "t-chosen");
    refill(this.#beneath, lit, chosen, state.tab !== "replay" && oldArrows(), plannedArrows());
    refill(this.#over, pins, purchaseTags());
    for (const counter of this.#scene.querySelectorAll("[data-block]")) {
      const ref = counter.getAttribute("data-block") ?? "";
      const done = state.tab !== "replay" && (state.ledger.ordered.has(ref) || !state.ledger.blocks.has(ref));
      counter.setAttribute("class", state.picked.includes(ref) ? "t-picked" : done ? "t-done" : "");
    }
    this.camera.reveal(state.sought.map((place) => siteOf(place).at));
  }

  /** @param {Place | null} place */
  #point(place) {
    if (place === this.#pointed) return;
    this.#pointed = place;
    refill(this.#cursor, place && spot(place, "t-cursor"));
    refill(this.#tip, place && `${labelOf(place)} · ${siteOf(place).terrain.word}`);
  }

  /**
   * @param {Point} at
   * @param {EventTarget | null} target
   */
  #tapped(at, target) {
    const ref = target instanceof Element && target.closest("[data-block]")?.getAttribute("data-block");
    const block = ref ? state.ledger.blocks.get(ref) : undefined;
    tap(block?.place ?? placeAt(at, Math.max(30, 22 / this.camera.scale)), block);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const from = this.#pointed ?? state.place ?? placeAt(this.camera.middle, Infinity);
    if (event.ctrlKey || event.metaKey || event.altKey || !from) return;
    if (event.key in ARROW_KEYS) {
      const place = placeTowards(from, ARROW_KEYS[event.key]);
      this.#point(place);
      this.camera.reveal([siteOf(place).at]);
    } else if (event.key === "Enter" || event.key === " ") tap(from);
    else if (event.key === "+" || event.key === "=") this.camera.zoom(1.4);
    else if (event.key === "-") this.camera.zoom(1 / 1.4);
    else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  }
}
