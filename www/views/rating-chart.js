/** A rating over time, one step for each game. */

import { html, svg } from "../lib/dom.js";
import { language, t } from "../lib/words.js";

const STEP = 50;

/** @param {RatingPoint} point */
const dayOf = ({ at }) => new Date(at).toLocaleDateString(language, { dateStyle: "medium" });

/**
 * The plot stretches to any width, so its labels are HTML around it.
 * @param {RatingPoint[]} points oldest first, at least one
 */
export function ratingChart(points) {
  const ratings = points.map(({ rating }) => Math.round(rating));
  const low = Math.floor((Math.min(...ratings) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...ratings) + 1) / STEP) * STEP;
  const heights = ratings.map((rating) => (100 * (high - rating)) / (high - low));
  if (heights.length === 1) heights.push(heights[0]);
  const line = `M${heights.map((y, i) => `${(100 * i) / (heights.length - 1)} ${y}`).join("L")}`;
  const [first, last] = [points[0], points[points.length - 1]];
  const summary = t("profile.chart", {
    first: ratings[0],
    from: dayOf(first),
    last: ratings.at(-1),
    to: dayOf(last),
  });

  /** @param {(string | number)[]} labels */
  const spans = (labels) => labels.map((label) => html("span", {}, `${label}`));
  return [
    html("div", { class: "scale" }, ...spans([high, (high + low) / 2, low])),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": summary },
      svg("path", { class: "rule", d: "M0 0h100M0 50h100M0 100h100" }),
      svg("path", { class: "area", d: `${line}V100H0z` }),
      svg("path", { class: "curve", d: line }),
    ),
    html("div", { class: "dates" }, ...spans([dayOf(first), dayOf(last)])),
  ];
}
