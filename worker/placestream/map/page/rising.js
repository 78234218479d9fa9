// The places rising fastest, each with its last hour as a small bar chart.

import { arrange, byId, element, recycler, show } from "./dom.js";
import { counted, duration, moment, whole, within } from "./words.js";

function bars(steps, recentSteps) {
  const most = Math.max(...steps);
  const each = steps.map((count, index) => {
    const bar = element("i", { className: index >= steps.length - recentSteps ? "recent" : "" });
    bar.style.height = `${(count / most) * 100}%`;
    return bar;
  });
  return element("span", { className: "bars", ariaHidden: "true" }, ...each);
}

export function risingPanel(onPick) {
  const rows = recycler(JSON.stringify, ({ place, recentSteps }) => {
    const title = `${counted(place.recent, "post")}, against ${place.usual.toFixed(1)} at the earlier rate`;
    const button = element(
      "button",
      { type: "button", title, onclick: () => onPick(place) },
      element("span", { className: "name" }, element("b", {}, place.name), " ", element("small", {}, within(place))),
      bars(place.steps, recentSteps),
      element("span", { className: "count" }, whole(place.recent)),
    );
    return element("li", {}, button);
  });

  return ({ rising, clock }) => {
    const isPast = clock && Date.now() / 1000 - clock > rising.recent_s;
    const span = duration(rising.recent_s);
    show(byId("rising-span"), isPast ? `${span} to ${moment(clock)}` : `last ${span}`);
    arrange(byId("rising-places"), rows(rising.places.map((place) => ({ place, recentSteps: rising.recent_steps }))));
    byId("rising-none").hidden = rising.places.length > 0;
  };
}
