// Panning and zooming, by finger, mouse and wheel.
import { atlas } from "./data.js";
import { apart } from "./geometry.js";
import { between } from "./regions.js";

const MOST_SCALE = 3;
/** A finger that slides farther than this many pixels is dragging, and not tapping. */
const SLIDE = 8;

export class Camera {
  /** The point of the map that is in the middle. */
  middle = /** @type {Point} */ ([atlas.size[0] / 2, atlas.size[1] / 2]);
  scale = 1;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {{at: Point, target: EventTarget | null} | null} */
  #tap = null;

  /**
   * @param {SVGSVGElement} frame
   * @param {(box: number[], scale: number) => void} moved
   * @param {(at: Point, target: EventTarget | null) => void} tapped
   */
  constructor(frame, moved, tapped) {
    this.frame = frame;
    this.moved = moved;
    frame.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      frame.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, this.offset(event));
      this.#tap = this.#fingers.size === 1 ? { at: this.offset(event), target: event.target } : null;
    });
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    frame.addEventListener("pointerup", (event) => {
      if (this.#fingers.delete(event.pointerId) && this.#tap) tapped(this.pointAt(this.#tap.at), this.#tap.target);
    });
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), this.offset(event));
    });
    new ResizeObserver(() => this.show()).observe(frame);
  }

  /** @returns {Point} */
  get size() {
    return [this.frame.clientWidth, this.frame.clientHeight];
  }

  /**
   * In pixels from the middle of the frame.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  offset(event) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return [event.clientX - left - width / 2, event.clientY - top - height / 2];
  }

  /**
   * @param {Point} offset
   * @returns {Point}
   */
  pointAt([x, y]) {
    return [this.middle[0] + x / this.scale, this.middle[1] + y / this.scale];
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [was, now] = [this.#fingers.get(event.pointerId), this.offset(event)];
    if (!was || (this.#tap && apart(this.#tap.at, now) < SLIDE)) return;
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    const [from, to] = other ? [between(was, other), between(now, other)] : [was, now];
    this.#tap = null;
    this.#fingers.set(event.pointerId, now);
    this.middle = this.pointAt([from[0] - to[0], from[1] - to[1]]);
    this.zoom(other ? apart(now, other) / (apart(was, other) || 1) : 1, to);
  }

  /**
   * @param {number} factor
   * @param {Point} offset the pixel that stays where it is
   */
  zoom(factor, offset = [0, 0]) {
    const [[x, y], [width, height]] = [this.pointAt(offset), this.size];
    const least = Math.min(1, width / atlas.size[0], height / atlas.size[1]);
    this.scale = Math.max(least, Math.min(MOST_SCALE, this.scale * factor));
    this.middle = [x - offset[0] / this.scale, y - offset[1] / this.scale];
    this.show();
  }

  /**
   * Bring some points into the frame, moving no more than that takes, and zooming out no farther than `least`.
   * @param {Point[]} points the first matters most
   */
  reveal(points, least = this.scale) {
    if (!points.length || !this.size[0]) return;
    const spans = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      return [Math.min(...values) - 70, Math.max(...values) + 70];
    });
    const fitting = spans.map(([low, high], axis) => this.size[axis] / (high - low));
    this.scale = Math.min(this.scale, Math.max(least, Math.min(...fitting)));
    spans.forEach(([low, high], axis) => {
      const [half, first] = [this.size[axis] / this.scale / 2, points[0][axis]];
      const all =
        high - low > 2 * half ? (low + high) / 2 : Math.min(Math.max(this.middle[axis], high - half), low + half);
      this.middle[axis] = Math.min(Math.max(all, first + 70 - half), first - 70 + half);
    });
    this.show();
  }

  show() {
    if (!this.size[0]) return;
    const halves = this.size.map((pixels) => pixels / this.scale / 2);
    halves.forEach((half, axis) => {
      const rim = Math.min(half - 30 / this.scale, atlas.size[axis] / 2);
      this.middle[axis] = Math.min(Math.max(this.middle[axis], rim), atlas.size[axis] - rim);
    });
    const [left, top] = [this.middle[0] - halves[0], this.middle[1] - halves[1]];
    this.frame.setAttribute("viewBox", `${left} ${top} ${2 * halves[0]} ${2 * halves[1]}`);
    this.moved([left, top, left + 2 * halves[0], top + 2 * halves[1]], this.scale);
  }
}
