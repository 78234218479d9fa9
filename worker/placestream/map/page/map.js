// The map itself: its layers, its controls, and where it looks.

import { loadLand } from "./atlas.js";
import { addBasemap } from "./basemap.js";
import { byId, element } from "./dom.js";
import { Overlay } from "./overlay.js";
import { shading } from "./shading.js";
import { CircleMarker, Control, LatLng, LatLngBounds, Map as Leaflet } from "./vendor/leaflet.js";

const MAX_ZOOM = 17;
// Without a tile server there is little to see closer in than a town and its neighbours.
const TOWN_ZOOM = 10;
const REGION_ZOOM = 8;
// Room around the posts when the map is fitted to them.
const PADDING = [45, 45];

const toBounds = ([west, south, east, north]) => new LatLngBounds([south, west], [north, east]);

function corner(map, position, node) {
  Object.assign(new Control({ position }), { onAdd: () => node }).addTo(map);
}

export class PostMap {
  #leaflet = new Leaflet(byId("map"), {
    minZoom: 0,
    maxZoom: MAX_ZOOM,
    worldCopyJump: true,
    fadeAnimation: false,
    attributionControl: false,
  });
  #pointer = new CircleMarker([0, 0], { radius: 27, className: "pointer", interactive: false });
  #overlay;
  #shade;
  #view;
  #wantsNames = false;
  #namedFor;
  // Until the user moves the map, it keeps every post in sight.
  isFollowing = true;

  constructor(at, { onMove, onPick }) {
    const map = this.#leaflet;
    const [zoom, lat, lon] = at?.split("/").map(Number) ?? [];
    this.isFollowing = ![zoom, lat, lon].every(Number.isFinite);
    map.setView(this.isFollowing ? [25, 0] : [lat, lon], this.isFollowing ? 2 : zoom);
    this.#overlay = new Overlay(map, onPick);
    new Control.Scale().addTo(map);
    map.on("moveend", onMove);
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      byId("map").addEventListener(type, () => (this.isFollowing = false), { capture: true, passive: true });
    }
    new ResizeObserver(() => map.invalidateSize()).observe(byId("map"));
  }

  async addBackground() {
    const [atlas, config] = await Promise.all([loadLand(), fetch("api/config").then((response) => response.json())]);
    addBasemap(this.#leaflet, atlas, config.tiles);
    this.#shade = shading(this.#leaflet, atlas);
    this.#wantsNames = !config.tiles;
    const credit = [config.tiles_credit, "Natural Earth", "GeoNames", "Leaflet"].filter(Boolean).join(" · ");
    corner(this.#leaflet, "bottomright", element("div", { className: "credit" }, credit));
    const key = (className, words) => element("span", { className }, words);
    const legend = [key("pin", "posts at a place"), key("area", "somewhere in an area"), key("", "↻ reposts")];
    corner(this.#leaflet, "topright", element("div", { className: "legend" }, ...legend));
    if (this.#view) this.show(this.#view);
  }

  get question() {
    const bounds = this.#leaflet.getBounds();
    const box = [bounds.getWest(), bounds.getSouth(), bounds.getEast(), bounds.getNorth()];
    return { box: box.map((degrees) => degrees.toFixed(6)), zoom: this.#leaflet.getZoom() };
  }

  get at() {
    const { lat, lng } = this.#leaflet.getCenter();
    return `${this.#leaflet.getZoom()}/${lat.toFixed(4)}/${lng.toFixed(4)}`;
  }

  show(view) {
    const isFirst = !this.#view?.extent;
    const hasSpread = view.elsewhere && String(view.extent) !== String(this.#view?.extent);
    this.#view = view;
    this.#overlay.show(view);
    this.#shade?.(view);
    if (this.#wantsNames) this.#name();
    if (this.isFollowing && (isFirst || hasSpread)) this.showAll();
  }

  showAll() {
    const { extent } = this.#view;
    if (!extent) return;
    this.#leaflet.fitBounds(toBounds(extent), { padding: PADDING, maxZoom: REGION_ZOOM, animate: false });
  }

  /** Zooms in on a cluster. Returns false if it is one place, or cannot be taken apart any further. */
  open({ extent, spots }) {
    const [west, south, east, north] = extent;
    if (spots === 1 || (west === east && south === north) || this.#leaflet.getZoom() === MAX_ZOOM) return false;
    const bounds = toBounds(extent);
    const fitting = this.#leaflet.getBoundsZoom(bounds, false, this.#leaflet.getSize().multiplyBy(0.3));
    this.#leaflet.setView(bounds.getCenter(), Math.max(fitting, this.#leaflet.getZoom() + 1));
    return true;
  }

  goTo({ lat, lon, radius_km }) {
    this.isFollowing = false;
    const bounds = new LatLng(lat, lon).toBounds(radius_km * 3000);
    this.#leaflet.fitBounds(bounds, { maxZoom: Math.max(TOWN_ZOOM, this.#leaflet.getZoom()) });
  }

  /** Rings the spot of the post under the mouse. */
  point(spot) {
    if (spot) this.#pointer.setLatLng([spot.lat, spot.lon]).addTo(this.#leaflet);
    else this.#pointer.remove();
  }

  async #name() {
    const question = new URLSearchParams(this.question).toString();
    if (question === this.#namedFor) return;
    this.#namedFor = question;
    try {
      const names = await (await fetch(`api/labels?${question}`)).json();
      if (question === this.#namedFor) this.#overlay.name(names);
    } catch {
      this.#namedFor = undefined; // asked for again with the next view
    }
  }
}
