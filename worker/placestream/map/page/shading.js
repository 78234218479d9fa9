// Shades the ground that a place covers, so that no pin claims more precision than its post gave.

import { colour, kmInUnits, paintedLayer, project } from "./shapes.js";

const SMALLEST_PX = 5;
// A pin's own extent is drawn once it shows from under the marker.
const PIN_RING_FROM_PX = 24;

// Each tenfold of posts is a step darker.
const depth = (posts) => Math.min(0.08 + 0.05 * Math.floor(Math.log10(posts)), 0.28);

export function shading(map, atlas) {
  let shaded = [];
  const layer = paintedLayer(
    (tile) => {
      const [area, pin] = [colour("area"), colour("pin")];
      for (const spot of shaded) {
        const radius = kmInUnits(spot.radius_km, spot.lat);
        const outline = spot.is_area ? atlas.outlineOf(spot) : [];
        if (outline.length) tile.trace(outline);
        else tile.circle(project(spot.lon, spot.lat), Math.max(radius, SMALLEST_PX / tile.scale));
        const ink = spot.is_area ? area : pin;
        tile.fill(ink, spot.is_area ? depth(spot.posts) : 0.07).stroke(ink, 1, 0.5);
      }
    },
    { zIndex: 3 },
  ).addTo(map);

  let drawn;
  return ({ areas, clusters }) => {
    const scale = map.getPixelWorldBounds().getSize().x;
    const wide = (spot) => spot.spots === 1 && kmInUnits(spot.radius_km, spot.lat) * scale > PIN_RING_FROM_PX;
    shaded = [...areas, ...clusters.filter(wide)];
    const key = shaded
      .map((spot) => [spot.lat, spot.lon, spot.kind, depth(spot.posts)])
      .sort()
      .join();
    if (key !== drawn) layer.repaint();
    drawn = key;
  };
}
