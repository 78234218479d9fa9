// What stands on the map: clusters first, then the tags of areas, then the names of towns, where there is room.

import { element, recycler } from "./dom.js";
import { kmInUnits } from "./shapes.js";
import { DivIcon, Marker } from "./vendor/leaflet.js";
import { brief, tally, within } from "./words.js";

const FRESH_S = 60;
// Sizes for finding room, without asking the browser to lay anything out.
const CHARACTER_PX = 6.6;
const LINE_PX = 16;
const TAG_PX = 22;
const NAME_MARGIN_PX = 26;

const diameter = (posts) => Math.min(22 + 6 * Math.log10(posts) + (posts > 1 ? 2 : 0), 46);
const describe = (marker) =>
  `${[marker.name, within(marker)].filter(Boolean).join(", ")}${marker.spots > 1 ? " and nearby" : ""}: ${tally(marker)}`;

class Room {
  #taken = [];

  /** Takes a box around the point if it is free, or regardless when `force` is set. Margins keep names apart. */
  take({ x, y }, { width, height, margin = 0, force = false }) {
    const isClearOf = (box) => {
      const gap = Math.min(margin, box.margin);
      return (
        Math.abs(box.x - x) > (box.width + width) / 2 + gap || Math.abs(box.y - y) > (box.height + height) / 2 + gap
      );
    };
    const free = force || this.#taken.every(isClearOf);
    if (free) this.#taken.push({ x, y, width, height, margin });
    return free;
  }
}

export class Overlay {
  #map;
  #view = { clusters: [], areas: [] };
  #names = [];

  constructor(map, onPick) {
    this.#map = map;
    // A marker is kept while it stays in one place, so that a click or the keyboard's focus outlives a new count.
    this.markers = recycler(
      ({ type, at, name }) => `${type} ${at} ${name}`,
      ({ type, at }) => {
        const node = element(type === "name" ? "span" : "button");
        const icon = new DivIcon({ html: node, className: "anchor", iconSize: [0, 0] });
        const zIndexOffset = { cluster: 2000, tag: 1000, name: -1000 }[type];
        const marker = new Marker(at, { icon, zIndexOffset, keyboard: false, interactive: type !== "name" });
        return Object.assign(marker.on("click", () => onPick(marker.item)).addTo(map), { node });
      },
      (marker) => marker.remove(),
    );
  }

  show(view) {
    this.#view = view;
    this.#draw();
  }

  name(names) {
    this.#names = names;
    this.#draw();
  }

  #draw() {
    const items = this.#layOut();
    this.markers(items).forEach((marker, index) => {
      const item = (marker.item = items[index]);
      const look = JSON.stringify([item.className, item.shift, item.posts, item.reposts, item.spots]);
      if (look !== marker.look) dress(marker.node, item);
      marker.look = look;
    });
  }

  #layOut() {
    const { clusters, areas, clock } = this.#view;
    const room = new Room();
    const items = [];
    const place = (type, spot, className, box, shifts) => {
      const at = [spot.lat, spot.drawn_lon ?? spot.lon];
      const point = this.#map.project(at);
      const shift = shifts.find((by) => room.take(point.add(by), box));
      if (shift) items.push({ ...spot, type, at, shift, className: `${type} ${className}` });
    };
    for (const cluster of clusters) {
      const size = diameter(cluster.posts);
      const isFresh = this.#view.source.live && clock - cluster.newest < FRESH_S;
      place("cluster", cluster, isFresh ? "fresh" : "", { width: size + 4, height: size + 4, force: true }, [[0, 0]]);
    }
    for (const area of areas) {
      const width = (area.name.length + (area.reposts ? 10 : 4)) * CHARACTER_PX + 12;
      // A tag may step aside for a cluster, but not off its own area and onto another.
      const reach = kmInUnits(area.radius_km, area.lat) * this.#map.getPixelWorldBounds().getSize().x;
      const steps = [0, 24, -24, 42, -42].filter((px) => Math.abs(px) <= reach * 1.5);
      place(
        "tag",
        area,
        "",
        { width, height: TAG_PX },
        steps.map((px) => [0, px]),
      );
    }
    // A cluster is named after its busiest place. With a tile server, all names are left to the tiles.
    const named = new Set(areas.map((area) => `${area.kind} ${area.name}`));
    for (const cluster of this.#names.length ? clusters : []) {
      const name = cluster.spots > 1 ? `${cluster.name} +${brief(cluster.spots - 1)}` : cluster.name;
      const [width, size] = [name.length * CHARACTER_PX + 4, diameter(cluster.posts)];
      const [down, across] = [(size + LINE_PX) / 2 + 3, (size + width) / 2 + 3];
      named.add(`${cluster.kind} ${cluster.name}`);
      place("name", { ...cluster, name }, "reported", { width, height: LINE_PX }, [
        [0, down],
        [-across, 0],
        [across, 0],
      ]);
    }
    for (const name of this.#names.filter((each) => !named.has(`${each.kind} ${each.name}`))) {
      const isTown = name.kind === "city";
      const width = name.name.length * CHARACTER_PX * (isTown ? 1 : 1.3);
      // A town's dot, drawn to the left of its name, sits on the town.
      place("name", name, name.kind, { width, height: LINE_PX, margin: NAME_MARGIN_PX }, [[isTown ? width / 2 : 0, 0]]);
    }
    return items;
  }
}

function dress(node, item) {
  node.className = item.className;
  if (!item.className.includes("name city")) node.style.translate = item.shift.map((px) => `${px}px`).join(" ");
  if (item.type === "name") {
    node.textContent = item.name;
    return;
  }
  const count = element("b", {}, brief(item.posts));
  const reposts = item.reposts ? [element("small", {}, `↻${brief(item.reposts)}`)] : [];
  node.replaceChildren(...(item.type === "tag" ? [`${item.name} `] : []), count, ...reposts);
  node.title = node.ariaLabel = describe(item);
  if (item.type === "cluster") node.style.width = node.style.height = `${diameter(item.posts)}px`;
}
