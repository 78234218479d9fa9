// Joins the map, the filters and the panels to the server. The address holds the view, so it can be bookmarked.

import { Connection } from "./connection.js";
import { Feed } from "./feed.js";
import { Filters } from "./filters.js";
import { PostMap } from "./map.js";
import { risingPanel } from "./rising.js";
import { showLost, showStatus } from "./status.js";

const RETRY_MS = 3000;

const saved = new URLSearchParams(location.hash.slice(1));
const filters = new Filters(saved, refresh);
const map = new PostMap(saved.get("at"), {
  onMove: refresh,
  onPick: (marker) => (map.open(marker) ? feed.narrow() : listOnly(marker)),
});
const feed = new Feed({
  onChange: refresh,
  onPick: (spot) => map.goTo(spot),
  onPoint: (spot) => map.point(spot),
  onShowAll: () => map.showAll(),
});
const showRising = risingPanel((spot) => {
  map.goTo(spot);
  listOnly(spot);
});
const connection = new Connection({
  question,
  onLost: showLost,
  onView(view) {
    showStatus(view);
    showRising(view);
    filters.offerLanguages(view.languages);
    feed.show(view, Object.keys(filters.values).length > 0);
    map.show(view);
  },
});

function question() {
  return new URLSearchParams({ ...filters.values, ...map.question, ...feed.question });
}

function listOnly({ name, kind, is_area, lat, lon, extent, spots }) {
  const scope = { focus: extent ?? [lon, lat, lon, lat], focus_kind: is_area ? kind : "" };
  feed.narrow(scope, `${spots > 1 ? "near" : "about"} ${name}`);
}

function refresh() {
  for (const link of document.querySelectorAll("[data-download]")) {
    link.href = `api/posts.${link.dataset.download}?${question()}`;
  }
  const state = new URLSearchParams({ ...filters.values, ...(!map.isFollowing && { at: map.at }) });
  history.replaceState(null, "", `#${state.toString().replaceAll("%2F", "/")}`);
  connection.ask();
}

function addBackground() {
  map.addBackground().catch(() => setTimeout(addBackground, RETRY_MS));
}

addEventListener("hashchange", () => location.reload());
refresh();
addBackground();
