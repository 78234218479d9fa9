// The Natural Earth outlines that come with the page.

import { outlines } from "./shapes.js";
import { feature, merge, mesh } from "./vendor/topojson.js";

async function load(name) {
  const response = await fetch(`page/vendor/${name}.json`);
  return response.json();
}

export async function loadLand() {
  const topology = await load("land");
  const { states } = topology.objects;
  const lines = (test) => outlines(mesh(topology, states, test));
  const abroad = (a, b) => a.properties.sovereign !== b.properties.sovereign;
  const merged = new Map();
  return {
    land: outlines(merge(topology, states.geometries)),
    borders: lines(abroad),
    divisions: lines((a, b) => a !== b && !abroad(a, b)),

    /** The outline of a country or state; empty when the atlas does not have it. */
    outlineOf({ kind, country, geonames_id }) {
      const [property, value] = kind === "country" ? ["country", country] : ["geonames_id", geonames_id];
      if (!value) return [];
      if (!merged.has(value)) {
        const parts = states.geometries.filter((state) => state.properties[property] === value);
        merged.set(value, outlines(merge(topology, parts)));
      }
      return merged.get(value);
    },
  };
}

/** Towns, lakes, rivers and roads, by those names. */
export async function loadDetail() {
  const topology = await load("detail");
  const shapes = (layer) => feature(topology, layer).features.flatMap(({ geometry }) => outlines(geometry));
  return Object.fromEntries(Object.entries(topology.objects).map(([name, layer]) => [name, shapes(layer)]));
}
