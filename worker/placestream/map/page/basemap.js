// The background: the user's tile server, or else the atlas.

import { loadDetail } from "./atlas.js";
import { colour, paintedLayer } from "./shapes.js";
import { TileLayer } from "./vendor/leaflet.js";

const DIVISIONS_FROM_ZOOM = 4;
const DETAIL_FROM_ZOOM = 6;

/** The atlas is always drawn, so a tile server that is out of reach leaves a map behind. */
export function addBasemap(map, atlas, tiles) {
  let detail;
  const layer = paintedLayer(
    (tile) => {
      tile.trace(atlas.land).fill(colour("land")).stroke(colour("coast"), 0.7);
      if (detail && tile.zoom >= DETAIL_FROM_ZOOM) {
        tile.trace(detail.towns).fill(colour("built-up"));
        tile.trace(detail.rivers).stroke(colour("coast"), 0.9);
        tile.trace(detail.lakes).fill(colour("water"));
        tile.trace(detail.roads).stroke(colour("road"), tile.zoom > 7 ? 1.3 : 0.8);
      }
      if (tile.zoom >= DIVISIONS_FROM_ZOOM) tile.trace(atlas.divisions).stroke(colour("border"), 0.8, 0.6);
      tile.trace(atlas.borders).stroke(colour("border"), tile.zoom >= DIVISIONS_FROM_ZOOM ? 1.4 : 0.7);
    },
    { zIndex: 1 },
  ).addTo(map);
  if (tiles) new TileLayer(tiles, { zIndex: 2 }).addTo(map);

  async function addDetail() {
    if (map.getZoom() < DETAIL_FROM_ZOOM) return;
    map.off("zoomend", addDetail);
    try {
      detail = await loadDetail();
      layer.repaint();
    } catch {
      map.on("zoomend", addDetail);
    }
  }
  map.on("zoomend", addDetail);
  addDetail();
}
