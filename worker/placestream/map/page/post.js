// One post in the feed.

import { element } from "./dom.js";
import { counted, moment, percent, within } from "./words.js";

const SOURCES = { gps: "GPS", place_tag: "place tag" };

function highlighted({ text, places }) {
  const characters = Array.from(text); // offsets count code points, and JavaScript's strings do not
  const pieces = [];
  let done = 0;
  for (const { start, end, kind, match } of [...places].sort((a, b) => a.start - b.start)) {
    if (start < done || end <= start) continue;
    const title = match ? [match.name, within({ ...match, kind })].filter(Boolean).join(", ") : "not placed";
    const properties = { className: match ? "" : "unplaced", title: `${kind}: ${title}` };
    pieces.push(characters.slice(done, start).join(""));
    pieces.push(element("mark", properties, characters.slice(start, end).join("")));
    done = end;
  }
  return [...pieces, characters.slice(done).join("")];
}

function heading({ spot }, onPick) {
  if (!spot) return element("span", { className: "where quiet" }, "Not on the map");
  return element(
    "button",
    { type: "button", className: spot.is_area ? "where area" : "where pin", onclick: () => onPick(spot) },
    element("b", {}, spot.name),
    " ",
    element("small", {}, within(spot)),
  );
}

export function postElement(post, { onPick, onPoint }) {
  const { location, spot } = post;
  const facts = [
    location && (SOURCES[location.source] ?? location.kind),
    location && `${percent(location.confidence)} confidence`,
    post.lang,
  ];
  return element(
    "li",
    { onmouseenter: () => onPoint(spot), onmouseleave: () => onPoint(null) },
    element(
      "div",
      { className: "top" },
      heading(post, onPick),
      element("time", { title: post.time ? moment(post.time) : "" }),
    ),
    element("p", { className: "text", dir: "auto", lang: post.lang ?? "" }, ...highlighted(post)),
    element("p", { className: "facts", title: `id ${post.id}` }, facts.filter(Boolean).join(" · "), element("b")),
  );
}

export const repostCount = ({ reposts }) => (reposts ? counted(reposts, "repost") : "");
