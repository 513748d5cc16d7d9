// The figures that the PNG is drawn with, as SVG.
import { atlas } from "./data.js";
import { svg } from "./dom.js";

export const definitions = svg("defs");
/** @type {Map<number, SVGGElement>} */
const drawnFigures = new Map();

/** @param {number} number */
export function figure(number) {
  const drawn = drawnFigures.get(number) ?? svg("g", {}, atlas.figures[number].map(shape));
  drawnFigures.set(number, drawn);
  return /** @type {SVGGElement} */ (drawn.cloneNode(true));
}

/**
 * @param {string} d
 * @param {Stroke} stroke
 */
export function stroked(d, [ink, width, dash, share]) {
  const dashes = dash ? `${dash * share} ${dash * (1 - share)}` : null;
  return svg("path", { d, fill: "none", stroke: ink, "stroke-width": width, "stroke-dasharray": dashes });
}

/**
 * @param {Ink} fill
 * @param {Ink} edge
 * @param {number} width
 */
function paint(fill, edge, width) {
  return { fill: fill ?? "none", stroke: edge ?? "none", "stroke-width": width };
}

/**
 * @param {Part} part
 * @returns {SVGElement}
 */
export function shape(part) {
  switch (part[0]) {
    case "put":
      return svg("g", { transform: `translate(${part[2]} ${part[3]})` }, figure(part[1]));
    case "scaled":
      return svg("g", { transform: `scale(${part[2]})` }, figure(part[1]));
    case "haloed":
      return svg("g", { stroke: part[2], "stroke-width": 3.5, "paint-order": "stroke" }, figure(part[1]));
    case "tinted": {
      const id = `t-mask-${part[1]}`;
      if (!definitions.querySelector(`#${id}`)) definitions.append(svg("mask", { id }, figure(part[1])));
      return svg("rect", { x: -16, y: -16, width: 32, height: 32, fill: part[2], mask: `url(#${id})` });
    }
    case "path":
      return svg("path", { d: part[1], ...paint(part[2], part[3], part[4]) });
    case "box": {
      const [, [left, top, right, bottom], fill, edge, thick, rx] = part;
      const rim = edge ? thick : 0;
      const size = { width: right - left - rim, height: bottom - top - rim };
      return svg("rect", { x: left + rim / 2, y: top + rim / 2, ...size, rx, ...paint(fill, edge, thick) });
    }
    case "disc": {
      const [, [cx, cy], radius, fill, edge, thick] = part;
      return svg("circle", { cx, cy, r: radius - (edge ? thick / 2 : 0), ...paint(fill, edge, thick) });
    }
    case "text": {
      const [, words, size, fill, weight, textLength, y] = part;
      const fitting = { textLength, lengthAdjust: "spacingAndGlyphs" };
      return svg("text", { y, fill, "font-size": size, class: `t-${weight}`, ...fitting }, words);
    }
    case "strokes":
      return svg(
        "g",
        {},
        part[2].map((stroke) => stroked(part[1], stroke)),
      );
    case "pixels":
      return svg("image", { href: part[1], x: -part[2] / 2, y: -part[3] / 2, width: part[2], height: part[3] });
  }
}
